### The program in a browser.

DownloadReplay = リプレイをダウンロード
AboutDownloadReplay = ファイルとして保存します。動画は、このファイルをデスクトップ版で開いて作れます。
Download = ダウンロード
Downloaded = ダウンロードしました： { $file }
KeptInBrowser = このブラウザーに保存されます。サイトのデータを消去すると削除されます。
LeaveHeadset = VRを終了
