# Evidence from spelling: a word's translations are respelt in the recipient's
# letters, by transliteration and by transduction, and compared with it. The default
# method learns sound changes without this, and needs it only to follow a donor's rules.

locals {
  respelt = { for donor in local.embedded : donor => donor if !local.default || contains(keys(local.rules), donor) }
}

stage "loan_letters" "letters" {
  for_each   = local.respelt
  recipient  = local.recipient
  donor      = each.key
  pairs      = try(local.pairs[each.key], stage.match[each.key].pairs)
  candidates = local.default ? stage.match[each.key].candidates : stage.embedded[each.key].candidates
}

stage "transliterate_train" "transliterator" {
  for_each = local.respelt
  pairs    = [stage.letters[each.key].pairs]
  method   = "phrase"
}

stage "transliterate" "transliterated" {
  for_each = local.respelt
  model    = stage.transliterator[each.key].model
  words    = stage.letters[each.key].words
  top      = 3
}

stage "transduce_train" "transducer" {
  for_each = local.default ? local.respelt : {}
  pairs    = [stage.letters[each.key].pairs]
}

stage "transduce" "transduced" {
  for_each = local.default ? local.respelt : {}
  learned  = stage.transducer[each.key].rules
  rules    = try(local.rules[each.key], null)
  words    = stage.letters[each.key].words
  top      = 3
}

stage "loan_spelling" "spelling" {
  for_each   = local.respelt
  recipient  = local.recipient
  donor      = each.key
  background = stage.forms.background
  candidates = local.default ? stage.match[each.key].candidates : stage.embedded[each.key].candidates
  pairs      = [try(local.pairs[each.key], null)]
  respellings = {
    transliterated = stage.transliterated[each.key].predictions
    transduced     = local.default ? stage.transduced[each.key].predictions : null
  }
}
