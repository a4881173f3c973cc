code        = "bod"
description = "Tibetan. The likeliest reading is that of Central Tibet, without tones. Others keep the letters that only older and outlying speech pronounces."
