### The settings pages.

Controls = Controls
Buttons = Buttons
ReplayButtons = Buttons in replays
Picture = Picture
Sound = Sound
Accessibility = Accessibility
AboutControls = The sticks, the mouse and the rumble.
AboutButtons = Give any action another button, key or mouse button.
AboutPicture = How the festival is drawn.
AboutSound = The drums, the crowd and the bamboo.
AboutAccessibility = Larger text, steadier flames and a calmer camera.
RestoreDefaults = Restore the defaults
RestoreAll = Restore them all
AboutRestoreAll = Every setting and every button returns to its default. The language, scores and replays are kept.
RestoreButtons = Restore the default buttons
Restored = The defaults are back.
SettingsKeptIn = Settings are kept in { $file }
SettingsUnreadable = The settings could not be read, so the defaults apply and that file is left as it is. { $reason }
SettingsMistake = { $count ->
    [one] One line of the settings was skipped, and the rest apply. { $reason }
   *[other] The settings have { $count } mistakes, which were skipped. The first: { $reason }
    }
SettingsNotSaved = This setting will last only until you quit: { $reason }

Language = Language · 言語
AboutLanguage = Automatic follows the system's language.
Automatic = Automatic
English = English
Japanese = 日本語

DeadZone = Stick dead zone
AboutDeadZone = Raise this if the pole creeps when you let go of the stick.
LeanSensitivity = Lean sensitivity
AboutLeanSensitivity = How much a small push does. A full push is the same at any setting.
LookSensitivity = Look sensitivity
AboutLookSensitivity = How fast the mouse and the other stick turn the view.
InvertLean = Invert lean
AboutInvertLean = Pull the stick back to lean forward.
InvertLook = Invert look
AboutInvertLook = Push up to look down.
LeftHanded = Left-handed
AboutLeftHanded = Swaps the gamepad's sticks: the right one leans, and the left one looks.
Rumble = Rumble
AboutRumble = How strongly you feel the pole's weight, its knocks and its fall.

FullScreen = Full screen
AboutFullScreen = Fills the monitor that the window is on.
Quality = Quality
AboutQuality = Lower this if the picture stutters. Automatic chooses by the graphics adapter.
Low = Low
Medium = Medium
High = High
FieldOfView = Field of view
AboutFieldOfView = Wider shows more of the street. Narrower brings the lanterns closer.
Cue = Cue
AboutCue = A diamond shows where to hold the stick. Switch it off to read the pole for yourself.
Aids = Cue and dials
AboutAids = What a run shows besides the clock and its warnings.
LeanDial = Lean dial
AboutLeanDial = The pole and your stick, as if from above.
PlaceDial = Place dial
AboutPlaceDial = Where you stand in the circle, and which way you are drifting.
WindDial = Wind dial
AboutWindDial = Where the wind blows to, and how hard.
FootingDial = Footing dial
AboutFootingDial = Your feet, and a dot where the weight bears on them. When it reaches their edge, you have to step.
Inset = Audience view
AboutInset = A small picture of the whole kantō, as the street sees it.
FrameTimes = Frame times
AboutFrameTimes = A graph of how long each frame takes, for tracking down a stutter.
FrameRate = { $value } frames/s
FrameInterval = Frame { $middle } ms, worst { $worst }
FrameWork = CPU { $middle } ms, worst { $worst }

UiScale = Size of the UI
AboutUiScale = Text, dials and menus. A page that already fills the screen does not grow past 100 %.
ReducedFlicker = Reduce flicker
AboutReducedFlicker = The candles burn steadily.
ReducedMotion = Reduce motion
AboutReducedMotion = The camera neither glides behind the title nor swoops after a falling pole. In a headset, the vignette stays on.

MasterVolume = Master
AboutMasterVolume = Everything that you hear.
MusicVolume = Music
AboutMusicVolume = The drums, flutes and gongs on the floats.
CrowdVolume = Crowd
AboutCrowdVolume = Its murmur, and its call of "dokkoisho".
EffectsVolume = Effects
AboutEffectsVolume = The bamboo, the lanterns and the wind.

Gamepad = Gamepad
Keyboard = Keyboard
AboutBinding = Choose this, then press its new button. If another action has that button, the two swap.
PressAButton = Press a button, a key or a mouse button
PressAKey = Press a key or a mouse button
GivesUpIn = To keep the old one, wait { $seconds } s
Cancel = Cancel
Exchanged = “{ $job }” had that button, and now has this action's old one.
CannotBind = That button cannot be used for this action.
LeanForward = Lean forward
LeanBack = Lean back
LeanLeft = Lean left
LeanRight = Lean right
InLab = Lab: { $action }
ChangeSpeed = Change speed
PlayOrPause = Play or pause
FrameBack = A frame back
FrameForward = A frame forward
PreviousMark = Previous mark
NextMark = Next mark
Slower = Slower
Faster = Faster
ToggleLoop = Loop
