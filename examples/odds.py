"""odds.py POOL SELECTOR: asks libherdsim.so for a share, through ctypes alone."""
import sys
from ctypes import CDLL, byref, c_char_p, c_double, c_void_p

herdsim = CDLL("libherdsim.so")
# Without these, ctypes would cut every result to an int.
herdsim.hs_context_new.restype = c_void_p
herdsim.hs_context_error.restype = c_char_p
herdsim.hs_answer_number.restype = c_double


def odds(pool: str, selector: str) -> float:
    context, answer = c_void_p(herdsim.hs_context_new()), c_void_p()
    try:
        if herdsim.hs_odds(context, pool.encode(), selector.encode(), None, byref(answer)) != 0:
            raise ValueError(herdsim.hs_context_error(context).decode())
        return float(herdsim.hs_answer_number(answer, b"/probability"))
    finally:
        herdsim.hs_answer_free(answer)
        herdsim.hs_context_free(context)


if __name__ == "__main__":
    print(odds(*sys.argv[1:]))
