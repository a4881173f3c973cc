code        = "san"
classical   = true
description = "Classical Sanskrit in Devanagari."
