//! reed-solomon-simd, with its encoder and decoder kept between runs. See ../peer.h.

use reed_solomon_simd::{Error, ReedSolomonDecoder, ReedSolomonEncoder};
use std::ffi::c_char;
use std::slice;

pub struct Coder {
    encoder: ReedSolomonEncoder,
    decoder: ReedSolomonDecoder,
    k: usize,
    size: usize,
    bytes: *mut u8,
    present: Vec<bool>,
}

impl Coder {
    fn encode(&mut self, data: &[u8], parity: &mut [u8], copies_back: bool) -> Result<(), Error> {
        for shard in data.chunks(self.size) {
            self.encoder.add_original_shard(shard)?;
        }
        let result = self.encoder.encode()?;
        if copies_back {
            for (shard, made) in parity.chunks_mut(self.size).zip(result.recovery_iter()) {
                shard.copy_from_slice(made);
            }
        }
        Ok(())
    }

    fn rebuild(&mut self, data: &mut [u8], parity: &[u8], copies_back: bool) -> Result<(), Error> {
        let mut lost = 0;
        for (i, shard) in data.chunks(self.size).enumerate() {
            if self.present[i] {
                self.decoder.add_original_shard(i, shard)?;
            } else {
                lost += 1;
            }
        }
        let all = parity.chunks(self.size).enumerate();
        for (i, shard) in all.filter(|(i, _)| self.present[self.k + i]).take(lost) {
            self.decoder.add_recovery_shard(i, shard)?;
        }
        let result = self.decoder.decode()?;
        if copies_back {
            for (i, made) in result.restored_original_iter() {
                data[i * self.size..][..self.size].copy_from_slice(made);
            }
        }
        Ok(())
    }
}

#[no_mangle]
pub extern "C" fn peer_release() -> *const c_char {
    c"reed-solomon-simd 3.1.0".as_ptr()
}

/// # Safety
/// `present` has k + m entries, and `bytes` holds as many shards for as long as the coder lives.
#[no_mangle]
pub unsafe extern "C" fn peer_open(
    k: usize,
    m: usize,
    size: usize,
    bytes: *mut u8,
    present: *const bool,
) -> Option<Box<Coder>> {
    Some(Box::new(Coder {
        encoder: ReedSolomonEncoder::new(k, m, size).ok()?,
        decoder: ReedSolomonDecoder::new(k, m, size).ok()?,
        k,
        size,
        bytes,
        present: slice::from_raw_parts(present, k + m).to_vec(),
    }))
}

/// # Safety
/// Nothing else uses the shards meanwhile.
#[no_mangle]
pub unsafe extern "C" fn peer_run(coder: &mut Coder, rebuilds: bool, copies_back: bool) -> bool {
    let all = slice::from_raw_parts_mut(coder.bytes, coder.present.len() * coder.size);
    let (data, parity) = all.split_at_mut(coder.k * coder.size);
    if rebuilds {
        coder.rebuild(data, parity, copies_back).is_ok()
    } else {
        coder.encode(data, parity, copies_back).is_ok()
    }
}

#[no_mangle]
pub extern "C" fn peer_close(_coder: Box<Coder>) {}
