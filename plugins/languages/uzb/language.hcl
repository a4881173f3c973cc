code        = "uzb"
lenders     = ["ara", "fas", "rus"]
scripts     = ["Latin", "Cyrillic"]
description = "Uzbek in Latin and Cyrillic script."
