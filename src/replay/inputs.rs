//! A block of inputs, with the hash of the state that they lead to.

use super::packing::{Record, pack, unpack};
use super::{Error, PROPS, TECHNIQUES, technique_number};
use crate::sim::{Command, Input};

const NO_COMMAND: i32 = 0;
const ADD_EXTENSION: i32 = 6;
const HAND_OVER: i32 = 7;
const FIRST_PROP: i32 = 8;

pub struct Inputs {
    /// One for each tick.
    pub inputs: Vec<Input>,
    pub hash_after: u64,
}

impl Inputs {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let records: Vec<Record> = self.inputs.iter().map(to_record).collect();
        [&self.hash_after.to_le_bytes()[..], &pack(&records)].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let unfit = || Error::damaged("an input is not one that a player could give");
        let (hash, packed) = bytes.split_first_chunk().ok_or_else(unfit)?;
        let inputs = unpack(packed)?.iter().map(|record| from_record(record)).collect::<Option<_>>();
        Ok(Self { inputs: inputs.ok_or_else(unfit)?, hash_after: u64::from_le_bytes(*hash) })
    }
}

fn to_record(input: &Input) -> Record {
    let command = match input.command {
        None => NO_COMMAND,
        Some(Command::Technique(technique)) => i32::from(technique_number(technique)) + 1,
        Some(Command::AddExtension) => ADD_EXTENSION,
        Some(Command::HandOver) => HAND_OVER,
        Some(Command::Prop(prop)) => {
            FIRST_PROP + PROPS.iter().take_while(|&&other| other != prop).count() as i32
        }
    };
    let axes = input.stick.into_iter().chain(input.hand.into_iter().flatten());
    [command].into_iter().chain(axes.map(i32::from)).collect()
}

fn from_record(record: &[i32]) -> Option<Input> {
    let (&command, axes) = record.split_first()?;
    let command = match command {
        NO_COMMAND => None,
        ADD_EXTENSION => Some(Command::AddExtension),
        HAND_OVER => Some(Command::HandOver),
        FIRST_PROP.. => Some(Command::Prop(*PROPS.get((command - FIRST_PROP) as usize)?)),
        _ => Some(Command::Technique(*TECHNIQUES.get(usize::try_from(command).ok()? - 1)?)),
    };
    match axes.iter().map(|&axis| i16::try_from(axis).ok()).collect::<Option<Vec<_>>>()?[..] {
        [right, forward] => Some(Input { stick: [right, forward], hand: None, command }),
        [right, forward, x, y, z] => Some(Input { stick: [right, forward], hand: Some([x, y, z]), command }),
        _ => None,
    }
}
