"""What the grader says to a host process, and what the guest says to its host."""

import struct

# From the grader: an order, the length of its data, and the data.
ORDER = struct.Struct("!cI")
SEND, RECEIVE, GIVE_WAY, INTERRUPT, RENEW = b"s", b"r", b"g", b"i", b"n"
SECONDS = struct.Struct("!d")

# The host answers RECEIVE with CPU seconds, whether the guest is asleep, whether it was silent,
# and the length of its data. It says READY for each fresh guest.
REPORT = struct.Struct("!d??I")

# From the guest: one of these, then at most CHUNK bytes.
READY, READ, WRITE, SLEEP, CLOCK = b".", b"r", b"w", b"z", b"c"
CHUNK = 2**18

TIME_UP = 24  # SIGXCPU, as the guest numbers it
