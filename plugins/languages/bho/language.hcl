code        = "bho"
lenders     = ["ara", "eng", "fas", "san"]
description = "Bhojpuri in Devanagari. It has one sibilant and no contrast of length in i and u, and the avagraha marks a last vowel that is spoken."
