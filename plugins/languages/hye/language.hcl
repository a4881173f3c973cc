code        = "hye"
lenders     = ["fas", "rus"]
description = "Eastern Armenian in the reformed spelling, with the unwritten ə of its clusters."
