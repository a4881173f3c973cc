code        = "ukr"
lenders     = ["deu", "fra", "lat", "pol"]
description = "Ukrainian. Spelling does not show stress, so и is lowered only where it is seldom stressed."
