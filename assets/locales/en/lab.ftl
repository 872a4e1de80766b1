### The lab and its plots.

Lab = Lab
CloseLab = Close the lab
Freeze = Freeze
Unfreeze = Run
Step = Step one tick
Speed = Speed × { $value }
NextExhibit = Next view
Forces = Forces
Modes = Mode shapes
Models = Three models
AboutModes = The lowest bending modes of the pole as it is held, without gravity. The sway is exaggerated, and the run waits.
AboutModels = The run starts again in each model, with the same wind and the same stick.
Mode = Mode { $number } · { $hertz } Hz
Bend = Bend
SupportForce = Support force, at the butt
SidewaysForce = Support force, sideways
Energy = Energy gained
WindArrows = Wind, beside the pole
WindForce = Its force × { $value }, on the lanterns
TipTrail = Tip's trail
BodyCentre = Centre of mass, over the feet
Stress = Bending stress
Rightward = right
Forward = forward
LastSeconds = The last { $value } s
