# The crowd's call, in its two halves.

Call = Dokkoishō,
CallAgain = dokkoisho!
