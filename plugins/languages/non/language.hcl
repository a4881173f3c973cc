code        = "non"
family      = "Germanic"
relatives   = ["ang", "dan", "deu", "eng", "fao", "isl", "nld", "nor", "swe"]
lenders     = ["lat"]
description = "Old Norse in its normalised spelling, with the sounds of about 1200."
