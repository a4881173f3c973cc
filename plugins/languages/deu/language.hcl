code          = "deu"
lenders       = ["eng", "fra", "lat"]
shortest_stem = 3
model         = "sounds.etymon"
description   = "Standard German, by a model learned from Wiktionary. Further readings are those of the rules, which take stress to fall on the first syllable after a prefix."
