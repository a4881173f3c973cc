stage "command" "first" {
  for_each = range(100)
  argv     = ["echo", each.key]
  stdout   = "out"
  outputs  = ["out"]
}

stage "command" "second" {
  for_each = range(100)
  argv     = ["cp", "in", "out"]
  inputs   = { in = stage.first[each.key].files["out"] }
  outputs  = ["out"]
}

output "first" { value = { for n in keys(stage.first) : n => stage.first[n].files["out"] } }
output "second" { value = { for n in keys(stage.second) : n => stage.second[n].files["out"] } }
