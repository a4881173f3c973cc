code        = "eng"
lenders     = ["fra", "lat"]
model       = "sounds.etymon"
description = "English, by a model learned from Wiktionary. Further readings follow the regular patterns of the spelling."
