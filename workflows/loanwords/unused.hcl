# An input that this run has no use for is not read, and the user is told.

locals {
  unused = merge(
    {
      for donor in keys(local.pairs) : "pairs.${donor}" => "pairs teach a donor's sound changes in training, and this language is not in lexicons"
      if !contains(keys(local.lexicons), donor)
    },
    {
      for donor in keys(local.rules) : "rules.${donor}" => "rules serve the default method, for a donor that is in both lexicons and parallel"
      if !(local.default && contains(local.embedded, donor))
    },
    {
      for code in keys(local.vectors) : "vectors.${code}" => "vectors serve the donors, under the methods default and mi2018"
      if code != local.recipient && !contains(local.pretrained, code)
    },
    length(var.ablate) > 0 && !local.default ? { ablate = "only the default method has families of evidence" } : {},
    length(var.ablate) > 0 && !local.learning ? { ablate = "a saved model has already learned from all its evidence" } : {},
    length(var.glosses) > 0 && !local.default ? { glosses = "only the default method compares meanings" } : {},
    length(var.treebank) > 0 && !local.default && length(local.keep) == 0 ? { treebank = "with this method it serves only keep" } : {},
  )
}

stage "warning" "unused" {
  for_each = local.unused
  message  = "${each.key} is not used: ${each.value}"
}
