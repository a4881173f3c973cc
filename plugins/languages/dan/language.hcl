code          = "dan"
lenders       = ["deu", "eng", "fra", "lat"]
shortest_stem = 3
model         = "sounds.etymon"
description   = "Danish, in broad phonemes without the stød, by a model learned from Wiktionary. Further readings are those of the rules."
