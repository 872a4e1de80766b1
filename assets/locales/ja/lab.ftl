### The lab and its plots.

Lab = 実験室
CloseLab = 実験室を閉じる
Freeze = 止める
Unfreeze = 動かす
Step = 1ステップ進める
Speed = 速さ × { $value }
NextExhibit = 次の表示
Forces = はたらく力
Modes = 振動モード
Models = 三つのモデル
AboutModes = 支えられた竿の、低次の曲げ振動モードです（重力なし）。揺れは誇張してあり、その間、演技は止まります。
AboutModels = 同じ風、同じスティック操作で、三つのモデルを最初から動かします。
Mode = { $number }次モード・{ $hertz } Hz
Bend = しなり
SupportForce = 支える力（竿の根元）
SidewaysForce = 支える力（水平）
Energy = エネルギーの増分
WindArrows = 風（竿の両脇）
WindForce = 風の力 × { $value }（提灯の中央）
TipTrail = 先端の軌跡
BodyCentre = 重心と足の位置
Stress = 曲げ応力
Rightward = 右
Forward = 前
LastSeconds = 直近{ $value }秒
