code        = "jav"
family      = "Javanese"
relatives   = ["mad", "sun"]
lenders     = ["ara", "nld", "san"]
scripts     = ["Latin", "Javanese"]
description = "Central Javanese, in Latin and Javanese script."
