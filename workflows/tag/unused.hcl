# The user is told of an input that this run has no use for.

locals {
  detecting = local.applying ? (var.origins == null ? stage.about.detector : false) : local.detected

  unused = {
    "the tagging of dev" = {
      when = length(var.dev) > 0 && !local.neural
      why  = "only the methods fusion and bilstm_cnn stop training by it; to learn from it, give it as train too"
    }
    vectors = {
      when = var.vectors != null && !local.neural
      why  = "only the methods fusion and bilstm_cnn take pretrained vectors"
    }
    corpus = {
      when = length(var.corpus) > 0 && !local.detecting
      why  = "it is for the detector, which does not run"
    }
    labels = {
      when = length(var.labels) > 0 && !local.detected
      why  = "they are for the detector, which does not run"
    }
    parallel = {
      when = length(flatten([var.parallel])) > 0 && !local.detected
      why  = "it is for the detector, which does not run"
    }
    treebank = {
      when = length(var.treebank) > 0 && !local.detected && var.method != "fusion"
      why  = "it is for the method fusion and for the detector, and neither runs"
    }
    donor_pos = {
      when = length(setsubtract(keys(local.donor_pos), keys(local.matched))) > 0
      why  = "it serves only donors whose lexicons are compared by sound"
    }
    lexicons = {
      when = length(var.lexicons) + length(var.donors) > 0 && var.method == "bilstm_cnn"
      why  = "the method bilstm_cnn sees only words and characters"
    }
    origins = {
      when = var.origins != null && !contains(["default", "embedding"], var.method)
      why  = "only the methods default and embedding heed a detector"
    }
  }
}

stage "warning" "unused" {
  for_each = { for name, input in local.unused : name => input.why if input.when }
  message  = "${each.key} is not used: ${each.value}"
}
