code        = "non"
lenders     = ["lat"]
description = "Old Norse in its normalised spelling, with the sounds of about 1200."
