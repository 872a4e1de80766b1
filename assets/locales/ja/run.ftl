### What is shown during a run. A "Kanji" is a term as the performers write it, and its "Gloss" stands beside it.

Nagashi = 流し
Hand = 平手
Forehead = 額
Shoulder = 肩
Hip = 腰
NagashiKanji = 流し
HandKanji = 平手
ForeheadKanji = 額
ShoulderKanji = 肩
HipKanji = 腰
NagashiGloss = ながし
HandGloss = ひらて
ForeheadGloss = ひたい
ShoulderGloss = かた
HipGloss = こし
Glossed = { $kanji }
AddExtension = 継竹を足す

Lean = 傾き
Place = 立ち位置
Outside = 円の外
Footing = 足元
FootingFirm = 安定
FootingAtEdge = 踏み出し
FootingLost = よろめき
Audience = 観客席
Lit = 灯っている提灯 { $lit } / { $all }
WithExtensions = { $size }・継竹{ $count }本
Degrees = { $value }°
Metres = { $value } m
Centimetres = { $value } cm
MetresPerSecond = { $value } m/s
Newtons = { $value } N
Joules = { $value } J
Megapascals = { $value } MPa
Percent = { $value } %
Seconds = { $value }秒

LookUp = 見上げる（長押し）

WarnFalling = { $side }へ倒れかけています
WarnSlipping = 竿が滑りかけています
WarnBreaking = 竹が折れそうです
WarnFooting = 足元が崩れています
WarnTiring = 疲れてきました

Fell = 竿燈が倒れました
Broke = 竹が折れました
EndCaught = ワイヤーが竿燈を受け止めました
EndSlipped = 根元が滑り落ちました
EndMissed = 受け渡しで落としました
EndFumbled = 技の替えぎわに落としました
EndExhausted = 差し手の力が尽きました
Diverged = 計算が止まりました
AboutDiverged = この竿の動きを計算しきれませんでした。止まる直前の状態を表示しています。
Held = 差した時間 { $time }
TryAgain = もう一度
