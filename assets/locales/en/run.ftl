### What is shown during a run. A "Kanji" is a term as the performers write it, and its "Gloss" stands beside it.

Nagashi = Grip
Hand = Palm
Forehead = Forehead
Shoulder = Shoulder
Hip = Hip
NagashiKanji = 流し
HandKanji = 平手
ForeheadKanji = 額
ShoulderKanji = 肩
HipKanji = 腰
NagashiGloss = { Nagashi }
HandGloss = { Hand }
ForeheadGloss = { Forehead }
ShoulderGloss = { Shoulder }
HipGloss = { Hip }
Glossed = { $kanji } { $gloss }
AddExtension = Extend

Lean = Lean
Place = Place
Outside = Out of the circle
Footing = Footing
FootingFirm = Firm
FootingAtEdge = Stepping
FootingLost = Stumbling
Audience = Audience
Lit = { $lit } of { $all } lanterns alight
WithExtensions = { $size } + { $count }
Degrees = { $value }°
Metres = { $value } m
Centimetres = { $value } cm
MetresPerSecond = { $value } m/s
Newtons = { $value } N
Joules = { $value } J
Megapascals = { $value } MPa
Percent = { $value } %
Seconds = { $value } s

LookUp = Look up (hold)

WarnFalling = It is falling { $side }
WarnSlipping = The pole is slipping
WarnBreaking = The pole may break
WarnFooting = Losing your footing
WarnTiring = You are tiring

Fell = The kantō has fallen
Broke = The bamboo has broken
EndCaught = The safety wire has caught it
EndSlipped = The pole has slipped off
EndMissed = The hand-over was fumbled
EndFumbled = The change was fumbled
EndExhausted = The bearer is exhausted
Diverged = The simulation has stopped
AboutDiverged = The solver could not follow this pole. This is its last good state.
Held = You held it for { $time }
TryAgain = Try again
