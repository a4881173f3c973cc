# The three systems of Mi et al. 2018, section 4.4.

locals {
  own     = var.translation != null
  methods = local.own ? [] : ["sys1", "sys2", "sys3"]
}

stage "translate_train" "shared" {
  enabled        = !local.own && var.shared_epochs > 0
  from           = local.from
  to             = local.to
  source         = stage.train.source
  target         = stage.train.target
  lexicon        = local.lexicons[local.from]
  target_lexicon = local.lexicons[local.to]
  merges         = var.merges
  width          = var.width
  epochs         = var.shared_epochs
}

stage "translate_train" "system" {
  for_each       = local.methods
  from           = local.from
  to             = local.to
  source         = each.key == "sys2" ? stage.extended.source : stage.train.source
  target         = each.key == "sys2" ? stage.extended.target : stage.train.target
  lexicon        = local.lexicons[local.from]
  target_lexicon = local.lexicons[local.to]
  model          = stage.shared.model
  merges         = var.merges
  width          = var.width
  epochs         = var.epochs
  pointers       = each.key == "sys3"
}

stage "translate" "output" {
  for_each   = local.methods
  from       = local.from
  model      = stage.system[each.key].model
  text       = local.source
  lexicon    = local.lexicons[local.from]
  dictionary = [for file in local.dictionaries.control : file if each.key == "sys3"]
  beam       = var.beam
}
