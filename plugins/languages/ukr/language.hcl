code        = "ukr"
family      = "Slavic"
relatives   = ["rus", "bel", "rue"]
description = "Ukrainian. Spelling does not show stress, so и is lowered only where it is seldom stressed."
