code        = "eng"
family      = "Germanic"
relatives   = ["afr", "dan", "deu", "fry", "nld", "non", "nor", "sco", "swe"]
lenders     = ["fra", "lat"]
model       = "sounds.etymon"
description = "English, by a model learned from Wiktionary. Further readings follow the regular patterns of the spelling."
