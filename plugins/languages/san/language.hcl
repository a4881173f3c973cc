code        = "san"
family      = "Indo-Aryan"
relatives   = ["pli"]
description = "Classical Sanskrit in Devanagari."
