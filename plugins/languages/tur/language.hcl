code        = "tur"
lenders     = ["ara", "fas", "fra", "ita"]
dotless_i   = true
description = "Turkish. The stemmer strips the inflections of nouns and the commonest of verbs."
