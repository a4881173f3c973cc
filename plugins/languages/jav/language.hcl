code        = "jav"
family      = "Javanese"
relatives   = ["mad", "sun"]
scripts     = ["Latin", "Javanese"]
description = "Central Javanese, in Latin and Javanese script."
