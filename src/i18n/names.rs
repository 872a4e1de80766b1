//! The name of every message, under the name of its file in `assets/locales/*/`.
//!
//! To add one, name it here, and give it a line of the same name in each language's file.

use super::Language;

macro_rules! texts {
    ($($file:literal { $($name:ident)+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Text { $($($name,)+)+ }

        impl Text {
            pub const ALL: &[Self] = &[$($(Self::$name,)+)+];

            /// Its name in the Fluent files.
            pub fn id(self) -> &'static str {
                [$($(stringify!($name),)+)+][self as usize]
            }
        }

        impl Language {
            /// The contents of its Fluent files.
            pub fn sources(self) -> &'static [&'static str] {
                match self {
                    Self::English => &[$(include_str!(concat!("../../assets/locales/en/", $file, ".ftl"))),+],
                    Self::Japanese => &[$(include_str!(concat!("../../assets/locales/ja/", $file, ".ftl"))),+],
                }
            }
        }
    };
}

texts! {
    "game" {
        Lessons LessonsHeading AboutLessons FreePractice AboutFreePractice Contest AboutContest Festival
        TeamRelay FreeRoutine
        AboutFestival Records AboutRecords Guide AboutGuide Begin BeginWithGhost AboutBeginWithGhost
        WatchAMaster AboutWatchAMaster WatchYourBest YourBest VisitorsBest NoBestYet NoBests BestHasNoReplay
        EarlierBest OtherPhysics AboutEarlierBest
        AboutBest ScoresUnreadable Class Scored OutOfFifty PointsOutOf ScoresNotSaved Points TheRules
        ContestRule1 ContestRule2 ContestRule3 ContestRule4 FestivalRule1 FestivalRule2 FestivalRule3
        FestivalRule4 TechniqueNext MeanWind EachSecond ExtendToEarn ChangeTo FitExtensions BackToTheCircle
        BackToYourMark HandingBack HowToHandBack RestInAnother MarkedAsPractice AboutMarkedAsPractice
        AboutOwnRules NewBest
        BestSoFar ScoreSheet WatchTheReplay FromTheStart FiveSecondsBefore AboutFiveSecondsBefore PointsEarned
        SheetEstimates FaultUnfinished FaultUnfinishedRule FaultForm FaultFormRule FaultExtensions
        FaultExtensionsRule FaultCircle FaultCircleRule FaultSway FaultSwayRule FaultFootwork
        FaultFootworkRule FaultOffCentre FaultOffCentreRule FaultCandles FaultCandlesRule DegreesASecond
        CountOfExtensions CountOfCandles AccountTime AccountTimeRule AccountExtensions AccountExtensionsRule
        AccountPostures AccountPosturesRule AccountAway AccountAwayRule AccountCandles AccountCandlesRule
        AccountFall AccountFallRule PhotoMode AboutPhotoMode PhotoTake PhotoFly PhotoHeight PhotoZoom
        PhotoHide PhotoSaving PhotoDrag PhotoByHead PhotoFailed KioskInvitation KioskStillThere
        KioskKeyUnknown KioskQuotaUnknown KioskBestsUnknown
        KioskUnlocked OtherLanguage KioskLock EverySetting ResetSettings SetupUnreadable SetupNotSaved
        GroupAir GroupBearer GroupBamboo
        GroupLanterns GroupWorld ParamMode AboutMode ParamSeed AboutSeed ParamGravity AboutGravity ParamContacts
        AboutContacts ParamStreet AboutStreet ParamBearing AboutBearing ParamGustiness AboutGustiness ParamRise
        AboutRise ParamShear AboutShear ParamAir AboutAir ParamSupport AboutSupport ParamAssist AboutAssist
        ParamTechnique AboutTechnique
        ParamFriction AboutFriction ParamPitch AboutPitch ParamRoll AboutRoll ParamForceRight AboutForceRight
        ParamForceUp AboutForceUp ParamForceBack AboutForceBack ParamRamp AboutRamp ParamCrook AboutCrook
        ParamDamping AboutDamping ParamLength AboutLength ParamDiameter AboutDiameter ParamWall AboutWall
        ParamModulus AboutModulus ParamDensity AboutDensity ParamStrength AboutStrength ParamBarHeight
        AboutBarHeight ParamBarLength AboutBarLength ParamBarMass AboutBarMass ParamRow AboutRow ParamLanternMass
        AboutLanternMass ParamCord AboutCord ParamLanternWidth AboutLanternWidth ParamLanternHeight
        AboutLanternHeight ParamSwing AboutSwing ParamDrag AboutDrag SupportBearer SupportPinned SupportClamped
    }
    "team" {
        HandOver NextProp NoProp Fan Parasol FlowerHat AboutFlowerHat ParamTeam AboutTeam ParamRaise
        AboutRaise ParamStamina AboutStamina TeamEvents AboutTeamEvents AboutTeamRelay AboutFreeRoutine
        RelayRule1 RelayRule2 FreeRule1 FreeRule2 FreeRule3 FreeRule4 TeamIsRaising PassThePole PassWhenTired
        GoalPassing TakeUp PropToEarn ExtendAndRepeat BackWhenRested Ghost Ahead Behind Together AboutTogether
        PressToJoin NeedsAnotherPlayer BearerNumber TheComputer Headset PlayersTurn ComputersTurn
        FaultFormRelayRule Showing ShowingWithProp CleanHandOvers CleanHandOversRule FreeFallRule Unsteadiness
        CostTheMost Bronze Silver Gold NoMedal MedalAt OutOf Tournament AboutTournament Level Qualifying
        QuarterFinal SemiFinal Final PlayRound MoveUp EnterAgain WaitForOthers OthersPerforming
        AboutQualifying YouMeet YouAreChampions YourPlace Champions BoutWon BoutLost YourTown Town1 Town2
        Town3 Town4 Town5 Town6 Town7 Town8 Town9 Town10 Town11 Town12 Town13 Town14 Town15 Challenges
        AboutChallenges NextChallenge WindOfTheDay AboutWindOfTheDay ChallengeGustFront
        AboutGustFrontChallenge ChallengeLull AboutLullChallenge ChallengeRescue AboutRescueChallenge
        ChallengeTiredArm AboutTiredArmChallenge ChallengeDeepBow AboutDeepBowChallenge ChallengeCrosswind
        AboutCrosswindChallenge ChallengeFan AboutFanChallenge ChallengeParasol AboutParasolChallenge
        ChallengeFlowerHat AboutFlowerHatChallenge ChallengeQuickFitting AboutQuickFittingChallenge
        ChallengeFourHandOvers AboutFourHandOversChallenge ChallengeSevenPieces AboutSevenPiecesChallenge
    }
    "films" {
        EditFilm AboutEditFilm AboutFilm YourFilm Highlight ExportHighlight StartFromHighlight AboutHighlight
        PreviewFilm EndPreview ExportFilm FilmIsEmpty EditUnreadable NotSaved FilmTitle FilmTitleSuggestion
        TitleSeconds AboutTitleSeconds AboutFilmText NoText Shot ShotRow AddShot AboutAddShot MarkShot MarkIn
        MarkOut ShotAdded ShotTooShort InPoint OutPoint AboutInAndOut AboutShotCamera FreeCamera PlaceStart
        PlaceEnd AboutPlaceCamera PlaceHere ShotSpeed AboutShotSpeed Caption MoveShotEarlier RemoveShot
        CaptionLanterns CaptionExtension CaptionHandOver CaptionBow CaptionCall Projection Flat AboutFlat
        Sphere AboutSphere StereoSphere AboutStereoSphere Svg AboutSvg
    }
    "files" {
        UseTheKeyboard Done ManageReplay NameReplay Star AboutStar DeleteReplay DeleteForGood
        AboutDeleteReplay NotDeleted LabelsUnreadable OpenReplay ParentFolder OrDropAFile LeaveRunToOpen
        SaveScenario AboutSaveScenario LoadScenario ScenarioLoaded AboutYourTown TownName AboutTownName
        TownCrest AboutTownCrest YourPicture ChooseCrest AboutChooseCrest CrestChosen TownColour
        AboutTownColour NotAColour UsualColours Crimson Persimmon PineGreen Teal Indigo Purple InkBlack
        TownUnreadable
    }
    "lessons" {
        LessonNumbered LessonListed LessonPassed LessonIsPassed NextLesson AllLessons SlowMotion
        FollowTheCue ReadThePlaceDial ReadTheLeanDial ReadTheDrift ReadTheLean ReadTheTicks ReadTheGohei
        ReadTheBow
        ReturnFromBeyond
        LessonLean LessonLeanAbout LessonLeanLearnt LessonDrift LessonDriftAbout
        LessonDriftLearnt LessonGust LessonGustAbout LessonGustLearnt LessonNagashi LessonNagashiAbout
        LessonNagashiLearnt LessonHand LessonHandAbout LessonHandLearnt LessonForehead LessonForeheadAbout
        LessonForeheadLearnt LessonShoulder LessonShoulderAbout LessonShoulderLearnt LessonHip LessonHipAbout
        LessonHipLearnt LessonExtension LessonExtensionAbout LessonExtensionLearnt LessonBalance
        LessonBalanceAbout LessonBalanceLearnt LessonSight LessonSightAbout LessonSightLearnt LessonGohei
        LessonGoheiAbout LessonGoheiLearnt LessonUnassistedAbout LessonUnassistedLearnt GoalWalkForward
        GoalWalkBack GoalWalkRight GoalWalkLeft
        GoalStop GoalReturn GoalStay GoalWeather GoalShow GoalExtend GoalFitting GoalBalance SideForward
        SideRight SideBack SideLeft FallBroke FallJointBroke FallSlipped FallFumbled FallMissed
        FallExhausted FallTired
        FallChased FallLull FallEdge FallSwung FallWrongWay FallLate FallGust
        FallCarried FallOverpowered FallPushed FallOutran
        LessonHandOver LessonHandOverAbout LessonHandOverLearnt
    }
    "guide" {
        GuideFestival GuideFestival1 GuideFestival2 GuideFestival3 GuideParts PartGohei PartGoheiAbout
        PartCrossbar PartCrossbarAbout PartLantern PartLanternAbout PartPole PartPoleAbout PartExtension
        PartExtensionAbout GuideSizes GuideSize GuideLanterns GuideTechniques GuideNagashi GuideHand
        GuideForehead GuideShoulder GuideHip GuideAbout GuideAbout1 GuideAbout2 GuideAbout3
    }
    "menus" {
        TitleKanji Title Tagline Unofficial
        Play Resume Retry Setup Options Help ToTitle Quit Back Choose Paused Pause Camera Look Mouse LeftStick
        RightStick On Off
        PadLost PadBack HeldUp ChangeRestarts
        Size Extensions Skill Wind Model Difficulty Fatigue AboutFatigue AboutExtensions AboutSkill AboutWind

        CustomPole
        Owaka Chuwaka Kowaka Yowaka Reference AboutOwaka AboutChuwaka AboutKowaka AboutYowaka AboutReference
        Skill0 Skill1 Skill2 Skill3 Rigid Modal Beam AboutRigid AboutModal AboutBeam Guided Easy Normal Hard
        Unassisted CustomAssist Auto
        AboutGuided AboutEasy AboutNormal AboutHard AboutUnassisted SteerGuided SteerBalance AboutAuto Direct
        AboutDirect
    }

    "run" {
        Nagashi Hand Forehead Shoulder Hip NagashiKanji HandKanji ForeheadKanji ShoulderKanji HipKanji
        NagashiGloss HandGloss ForeheadGloss ShoulderGloss HipGloss Glossed AddExtension
        Lean Place Outside Footing FootingFirm FootingAtEdge FootingLost Audience Lit WithExtensions Degrees
        Metres Centimetres MetresPerSecond
        Newtons Joules Megapascals Percent Seconds
        Fell Broke EndCaught EndSlipped EndFumbled EndMissed EndExhausted Diverged AboutDiverged Held TryAgain
        LookUp WarnFalling WarnSlipping WarnBreaking WarnFooting WarnTiring
    }

    "sound" {
        Call CallAgain
    }

    "replays" {
        Replays Replay PlayReplay Watch Menu Demonstration AboutDemonstration AboutReplay StillUp CutShort
        CannotOpen Unreadable KeptIn KeepWatching TakeOver TakeOverHere PlayGhost AboutTakeOver AboutPlayGhost
        AboutWatch TakeHold TooLateToTakeOver TakenOverInAuto NeedsTrackedHands GhostLost NotRecorded
        NothingRecorded Scrub StepFrame SkipToMark Loop CameraNamed Recorded BearerCamera OrbitCamera
        StreetCamera ShoulderCamera CloseCamera
        ExtensionAdded HandedOverTo CandleOut
        Export StartExport CancelExport AboutExport Format Mp4 Gif Png Csv Glb AboutMp4 AboutGif AboutPng
        AboutCsv AboutGlb Part WholeReplay FromHere Clip AboutPart Resolution AboutResolution Hud AboutHud
        Exporting TimeLeft Exported ExportCancelled ExportFailed NoEncoder
    }

    "lab" {
        Lab CloseLab Freeze Unfreeze Step Speed NextExhibit Forces Modes Models AboutModes AboutModels Mode
        Bend SupportForce SidewaysForce Energy WindArrows WindForce TipTrail BodyCentre CentreOfPressure
        InsideTheFeet BeyondTheFeet SlipLimit OfTheLimit Stamina Stress Rightward Forward
        LastSeconds
    }

    "settings" {
        Controls Buttons ReplayButtons Picture Sound Accessibility AboutControls AboutButtons AboutPicture
        AboutSound AboutAccessibility RestoreDefaults RestoreAll AboutRestoreAll RestoreButtons Restored
        SettingsKeptIn SettingsUnreadable SettingsMistake SettingsNotSaved
        Language AboutLanguage Automatic English Japanese
        DeadZone AboutDeadZone LeanSensitivity AboutLeanSensitivity LookSensitivity AboutLookSensitivity
        InvertLean AboutInvertLean InvertLook AboutInvertLook LeftHanded AboutLeftHanded Rumble AboutRumble
        FullScreen AboutFullScreen Quality AboutQuality Low Medium High FieldOfView AboutFieldOfView Inset
        Aids AboutAids Cue AboutCue LeanDial AboutLeanDial PlaceDial AboutPlaceDial WindDial AboutWindDial
        FootingDial AboutFootingDial
        AboutInset FrameTimes AboutFrameTimes FrameRate FrameInterval FrameWork
        UiScale AboutUiScale ReducedFlicker AboutReducedFlicker ReducedMotion AboutReducedMotion
        MasterVolume AboutMasterVolume MusicVolume AboutMusicVolume CrowdVolume AboutCrowdVolume EffectsVolume
        AboutEffectsVolume
        MapPad MapProgress MapPress MapClickStick MapStickRight MapStickUp MapSkip PadMapped MappingsUnreadable
        Gamepad Keyboard AboutBinding PressAButton PressAKey GivesUpIn Cancel Exchanged CannotBind LeanForward
        LeanBack LeanLeft LeanRight InLab ChangeSpeed PlayOrPause FrameBack FrameForward PreviousMark NextMark
        Slower Faster ToggleLoop
    }

    "headset" {
        Spectate Comfort Recentre Posture Standing Seated Height MainHand LeftHand RightHand TiltToLean
        SnapTurn Vignette StandBack RenderScale Mirror YourView AboutRecentre AboutPosture AboutHeight
        AboutMainHand AboutTilt AboutSnapTurn AboutVignette AboutStandBack AboutRenderScale AboutMirror
        SpareHand PictureLowered
        Arriving RestYourHand TiltAdvice GetUnderTheButt BringYourHand TrackingLost TrackingBack Stick Tilt
        Trigger
        OtherStick OtherA
        OtherB OtherGrip NextTechnique LastTechnique CarryIt AboutCarryIt HeadsetLesson LessonDirect
        LessonDirectAbout LessonDirectLearnt GoalCarry FollowTheRing ButtonsAdvice ButtonsOrChoose
        Grip
    }

    "browser" {
        DownloadReplay AboutDownloadReplay Download Downloaded KeptInBrowser LeaveHeadset
    }
}
