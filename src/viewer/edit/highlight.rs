//! Chooses a 30-second film from a run's events.

use super::{Clip, Edit, Title};
use crate::replay::{MarkKind, Replay};
use crate::scene::Camera;
use crate::sim::{Outcome, Technique};

/// With the title, these make 30 s.
const CLIPS: usize = 6;
const CLIP_SECONDS: f64 = 4.5;
/// A short run is slowed to fill the film, but to no less than this speed.
const SLOWEST: f64 = 0.25;
/// Two moments that are closer than this would show the same thing, s.
const APART: f64 = 3.0;

/// What a clip of a highlight shows, for its caption.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    /// With the number of lanterns.
    Opening(usize),
    Technique(Technique),
    /// With the pole's new number of extensions.
    Extension(usize),
    HandOver,
    /// The deepest bow, m.
    Bow(f64),
    Ending(Option<Outcome>),
    Nothing,
}

#[derive(Clone, Copy)]
struct Moment {
    /// The middle of its clip, in seconds of the run.
    time: f64,
    topic: Topic,
    camera: Camera,
    speed: f64,
}

impl Edit {
    pub fn highlight(replay: &Replay, title: String, caption: impl Fn(Topic) -> String) -> Self {
        let candidates = candidates(replay);
        // The film ends with the ending's clip, and not on a pole that lies still.
        let (start, end) =
            (replay.start(), replay.end().min(candidates[0].time + candidates[0].speed * CLIP_SECONDS / 2.0));
        let mut moments: Vec<Moment> = Vec::new();
        // A run with few events, or a short one, is filled out with closer and closer moments.
        for apart in [APART, APART / 3.0, 0.0] {
            for &moment in &candidates {
                if moments.len() < CLIPS
                    && moments.iter().all(|chosen| (chosen.time - moment.time).abs() > apart)
                {
                    moments.push(moment);
                }
            }
        }
        moments.sort_by(|one, other| one.time.total_cmp(&other.time));
        let needed =
            |moments: &[Moment]| moments.iter().map(|moment| moment.speed * CLIP_SECONDS).sum::<f64>();
        while needed(&moments) > end - start && moments.len() > 1 {
            match moments
                .iter_mut()
                .filter(|it| it.speed > SLOWEST)
                .max_by(|a, b| a.speed.total_cmp(&b.speed))
            {
                Some(fastest) => fastest.speed /= 2.0,
                None => _ = moments.remove(moments.len() / 2),
            }
        }

        // Each clip starts as near to its moment as the clips before and after it allow.
        let (mut clips, mut free_from) = (Vec::new(), start);
        for (index, moment) in moments.iter().enumerate() {
            let length = moment.speed * CLIP_SECONDS;
            let latest = ((end - needed(&moments[index..])) * 8.0).floor() / 8.0;
            let from = (((moment.time - length / 2.0) * 8.0).round() / 8.0).min(latest).max(free_from);
            free_from = end.min(from + length);
            // A cut to the same camera would look like a fault in the film.
            let is_repeated = index > 0
                && clips.last().is_some_and(|last: &Clip| last.angle == super::Angle::Camera(moment.camera));
            let other = if moment.camera == Camera::Audience { Camera::Orbit } else { Camera::Shoulder };
            let other = if moment.camera == Camera::Shoulder { Camera::Bearer } else { other };
            let clip = Clip::new(
                [from, free_from],
                moment.speed,
                Some(if is_repeated { other } else { moment.camera }),
            );
            clips.push(Clip { caption: caption(moment.topic), ..clip });
        }
        clips.retain(|clip| clip.to > clip.from);
        Self { title: Some(Title { text: title, seconds: Title::USUAL_SECONDS }), clips }
    }
}

/// The best first: the two ends, the deepest bow, one event of each kind, the other events, and plain moments.
fn candidates(replay: &Replay) -> Vec<Moment> {
    let (start, ending) = (replay.start(), replay.ending());
    let last = ending.map_or(replay.end(), |(time, _)| time);
    let moment = |time, topic, camera, speed| Moment { time, topic, camera, speed };
    let lanterns = replay.dimensions().crossbars.iter().map(|crossbar| crossbar.lanterns).sum();
    let has_fallen = ending.is_some_and(|(_, outcome)| matches!(outcome, Outcome::Fell | Outcome::Broke));
    let topic = Topic::Ending(ending.map(|(_, outcome)| outcome));
    let mut moments = vec![
        if has_fallen {
            moment(last + 0.6, topic, Camera::Audience, 0.5)
        } else {
            moment(last, topic, Camera::Audience, 1.0)
        },
        moment(
            start + (Title::USUAL_SECONDS + CLIP_SECONDS / 2.0).min(0.2 * (last - start)),
            Topic::Opening(lanterns),
            Camera::Audience,
            1.0,
        ),
    ];
    // The pole also bends while it is raised and as it falls.
    let carried = replay.rows().flatten().filter(|row| (start + 9.0..last - APART).contains(&row.time));
    let deepest = carried.max_by(|one, other| one.bow.total_cmp(&other.bow));
    moments.extend(deepest.map(|row| moment(row.time, Topic::Bow(row.bow), Camera::Orbit, 0.5)));

    let marks = replay.marks().iter().rev().filter(|mark| mark.seconds < last);
    let mut events = Vec::from_iter(marks.filter_map(|mark| match mark.kind {
        MarkKind::Technique(Technique::Nagashi) | MarkKind::CandleOut | MarkKind::Ended(_) => None,
        MarkKind::Technique(technique) => {
            let camera = if technique == Technique::Hand { Camera::Bearer } else { Camera::Close };
            Some(moment(mark.seconds + 2.5, Topic::Technique(technique), camera, 1.0))
        }
        MarkKind::Extension(count) => {
            Some(moment(mark.seconds + 0.5, Topic::Extension(count), Camera::Shoulder, 1.0))
        }
        MarkKind::HandOver(_) => Some(moment(mark.seconds - 0.8, Topic::HandOver, Camera::Close, 1.0)),
    }));
    let mut kinds = Vec::new();
    moments.extend(events.extract_if(.., |event| {
        let kind = std::mem::discriminant(&event.topic);
        !kinds.contains(&kind) && {
            kinds.push(kind);
            true
        }
    }));
    moments.extend(events);

    let cameras = [Camera::Bearer, Camera::Close, Camera::Shoulder, Camera::Orbit].into_iter().cycle();
    let shares = [0.5, 0.3, 0.7, 0.85, 0.25, 0.6, 0.4].into_iter().zip(cameras);
    moments.extend(
        shares.map(|(share, camera)| moment(start + share * (last - start), Topic::Nothing, camera, 1.0)),
    );
    let opening = moments[1].time;
    moments.retain(|moment| moment.time >= opening);
    moments
}
