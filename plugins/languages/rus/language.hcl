code        = "rus"
lenders     = ["deu", "eng", "fra", "lat"]
description = "Russian, read by phonemes. Spelling does not show stress, so vowels are not reduced."
