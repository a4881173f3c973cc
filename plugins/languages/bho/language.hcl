code        = "bho"
family      = "Indo-Aryan"
lenders     = ["ara", "eng", "fas"]
description = "Bhojpuri in Devanagari. It has one sibilant and no contrast of length in i and u, and the avagraha marks a last vowel that is spoken."
