code        = "vie"
family      = "Vietic"
relatives   = ["mtq"]
description = "Vietnamese as spoken in Hanoi. Sounds have no tones."
