code        = "hun"
family      = "Uralic"
relatives   = ["fin", "est", "kca", "mns"]
lenders     = ["deu", "lat"]
description = "Hungarian, with the assimilations of its consonants."
