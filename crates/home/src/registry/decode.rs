//! The text of a registry file that is not sound. No encoding is ever guessed.

pub use encoding_rs::Encoding;
use encoding_rs::UTF_8;

pub struct Decoded {
    /// Without a byte order mark, trailing NULs or an incomplete last character.
    pub text: String,
    pub byte_order_mark: Option<&'static Encoding>,
    /// Some bytes did not decode.
    pub is_lossy: bool,
    /// It was read in the encoding that the user named.
    pub is_converted: bool,
}

/// Reads the bytes as their mark says, else as UTF-8. Where that fails and `named` fits, as that.
pub fn decode(bytes: &[u8], named: Option<&'static Encoding>) -> Decoded {
    let (byte_order_mark, body) = match Encoding::for_bom(bytes) {
        Some((encoding, length)) => (Some(encoding), &bytes[length..]),
        None => (None, bytes),
    };
    let encoding = byte_order_mark.unwrap_or(UTF_8);
    let usual = Decoded {
        byte_order_mark,
        ..decode_as(body, encoding)
    };
    if let Some(named) = named
        && encoding == UTF_8
        && usual.is_misread()
    {
        let converted = decode_as(body, named);
        // Any bytes decode as UTF-16, but then to no JSON.
        if !converted.is_misread() && converted.text.contains('{') {
            return Decoded {
                is_converted: true,
                ..converted
            };
        }
    }
    usual
}

fn decode_as(mut bytes: &[u8], encoding: &'static Encoding) -> Decoded {
    while encoding.is_ascii_compatible()
        && let [rest @ .., 0] = bytes
    {
        bytes = rest;
    }
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::with_capacity(
        decoder
            .max_utf8_buffer_length(bytes.len())
            .unwrap_or_default(),
    );
    let (_, _, is_lossy) = decoder.decode_to_string(bytes, &mut text, false);
    text.truncate(text.trim_end_matches('\0').len());
    // Each tool that converts a file may add a mark of its own.
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Decoded {
        text,
        byte_order_mark: None,
        is_lossy,
        is_converted: false,
    }
}

impl Decoded {
    /// UTF-16 without a mark, which can pass for UTF-8 with a NUL beside each character.
    pub fn is_wide(&self) -> bool {
        matches!(
            self.text.as_bytes(),
            [b'{', 0, 1..=255, 0, ..] | [0, b'{', 0, 1..=255, ..]
        )
    }

    fn is_misread(&self) -> bool {
        self.is_lossy || self.is_wide()
    }
}
