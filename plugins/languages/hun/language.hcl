code        = "hun"
family      = "Uralic"
relatives   = ["fin", "est", "kca", "mns"]
description = "Hungarian, with the assimilations of its consonants."
