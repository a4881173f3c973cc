code        = "aze"
lenders     = ["ara", "fas", "rus"]
scripts     = ["Latin", "Cyrillic"]
dotless_i   = true
description = "North Azerbaijani in Latin and Cyrillic script."
