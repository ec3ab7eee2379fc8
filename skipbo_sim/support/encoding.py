"""Text for output that is not UTF-8, as redirected output on Windows is not."""

import codecs
import sys

_STAND_INS = {"─": "-", "±": "+/-"}

# The name of an error handler, as in `text.encode("ascii", errors=STAND_INS)`.
STAND_INS = "skipbo_sim.stand_ins"


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    """Our own signs have plain forms. Other letters are escaped, so that names stay distinct."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(sign, ascii(sign)[1:-1]) for sign in lacking), error.end


codecs.register_error(STAND_INS, _stand_ins)


def for_stdout(text: str) -> str:
    """`text` with stand-ins for the characters that standard output can't encode."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, STAND_INS).decode(encoding)
