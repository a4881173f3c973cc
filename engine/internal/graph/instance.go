package graph

import (
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/funcs"
)

// instance is one copy of a stage, module or data block.
type instance struct {
	node    *node
	key     string
	address string
	own     map[string]cty.Value // each or sweep
	// point is its place in a sweep: its own, or the one that its for_each repeats over.
	point *cty.Value
	// pending is set if each.value has parts that wait for results.
	pending bool
	// expanded is the phase that made it.
	expanded phase
	// tentative marks a stand-in for instances that are not known yet. It is
	// checked, drawn and listed, but never run.
	tentative bool
	enabled   bool

	stage *Stage
	inner *scope
}

// expansion is a block's instances. Until they are known, it holds stand-ins.
type expansion struct {
	instances []*instance
	known     bool
}

// settle evaluates an argument, and waits for stages only if it must. It also
// returns the phase that gave the value.
func (in *instance) settle(arg *config.Arg, p phase) (cty.Value, phase) {
	if value := in.evaluateEarly(arg); p == early || value.IsWhollyKnown() {
		return value, early
	}
	own, _ := in.ownFor(arg, final)
	return in.node.scope.evaluate(arg, own, final), final
}

// evaluateEarly works out once for a block what all its instances have in common.
func (in *instance) evaluateEarly(arg *config.Arg) cty.Value {
	if value, ok := in.node.common.Load(arg); ok {
		return value.(cty.Value)
	}
	value := in.node.scope.evaluate(arg, in.own, early)
	if in.node.block.Repeats() && !arg.PerInstance && value.IsWhollyKnown() {
		in.node.common.Store(arg, value)
	}
	return value
}

// ownFor gives each or sweep as an argument sees them, and the phase that they are from.
func (in *instance) ownFor(arg *config.Arg, p phase) (map[string]cty.Value, phase) {
	if !in.pending || !arg.PerInstance || p == early {
		return in.own, in.expanded
	}
	if value, ok := in.node.finalEach()[in.key]; ok {
		return each(cty.StringVal(in.key), value), final
	}
	return in.own, in.expanded
}

// sourcesOf lists the stage blocks whose small values some of its arguments wait for.
func (in *instance) sourcesOf(args ...*config.Arg) []*node {
	if in.pending && slices.ContainsFunc(args, func(arg *config.Arg) bool { return arg != nil && arg.PerInstance }) {
		args = append(slices.Clip(args), in.node.block.ForEach)
	}
	return in.node.scope.sourcesOf(args...)
}

func (n *node) expand(p phase) *expansion {
	b, e := n.block, &expansion{known: true}
	switchedOff := false
	if b.Enabled != nil && !b.Enabled.PerInstance {
		on, known := (&instance{node: n}).isEnabled(p)
		switchedOff = known && !on
	}
	switch {
	case switchedOff && b.Repeats() && !n.canRepeat():
		// What is off need not make sense: its for_each may use what is missing.
	case b.ForEach != nil:
		e.instances, e.known = n.forEach(p)
		if e.known {
			n.inheritAxes(e.instances, p)
		}
	case b.Sweep != nil:
		e.instances, e.known = n.sweep(p)
	default:
		e.instances = []*instance{{}}
	}
	if n.scope.graph.instances.Add(int64(len(e.instances))) > funcs.MaxItems {
		n.errorf(b.Range, "Too many instances", "A workflow has at most %d instances of stages, modules and data.", funcs.MaxItems)
		return &expansion{}
	}
	for _, in := range e.instances {
		in.node, in.address, in.expanded = n, n.address(), p
		if in.tentative {
			in.address += anyKey
		} else if b.Repeats() {
			in.address += "[" + strconv.Quote(in.key) + "]"
		}
		on, known := in.isEnabled(p)
		in.enabled, e.known = on || !known, e.known && known
	}
	for _, in := range e.instances {
		in.tentative = !e.known || (n.scope.caller != nil && n.scope.caller.tentative)
		switch {
		case in.enabled && b.Kind == config.Stage:
			in.stage = in.newStage()
		case in.enabled && b.Kind == config.Call:
			in.inner = n.scope.graph.newScope(b.Child, in)
		}
	}
	return e
}

// canRepeat reports whether for_each or the sweep evaluates early, without errors.
func (n *node) canRepeat() bool {
	quiet := *n.scope
	quiet.graph = &Graph{env: n.scope.graph.env, seen: map[diagKey]bool{}}
	trial := &node{scope: &quiet, block: n.block}
	known := false
	if n.block.ForEach != nil {
		_, known = trial.forEach(early)
	} else {
		_, known = trial.sweep(early)
	}
	return known
}

func (in *instance) isEnabled(p phase) (on, known bool) {
	arg := in.node.block.Enabled
	if arg == nil {
		return true, true
	}
	value, _ := in.settle(arg, p)
	value, err := convert.Convert(value, cty.Bool)
	if err != nil {
		in.node.errorf(arg.Expr.Range(), "Wrong type", "enabled is true or false. To ask whether something was given, write != null.")
		return false, false
	}
	return value.IsKnown() && (value.IsNull() || value.True()), value.IsKnown()
}

func each(key, value cty.Value) map[string]cty.Value {
	return map[string]cty.Value{"each": cty.ObjectVal(map[string]cty.Value{"key": key, "value": value})}
}

func eachInstance(key, value cty.Value) *instance {
	in := &instance{tentative: !key.IsKnown(), own: each(key, value)}
	if key.IsKnown() {
		in.key, in.pending = key.AsString(), !value.IsWhollyKnown()
	}
	return in
}

func (n *node) forEach(p phase) (all []*instance, known bool) {
	arg := n.block.ForEach
	value, _ := (&instance{node: n}).settle(arg, p)
	standIn := []*instance{eachInstance(cty.UnknownVal(cty.String), cty.DynamicVal)}
	switch t := value.Type(); {
	case value.IsNull():
		return nil, true
	case value.IsKnown() && config.IsMap(t): // its keys are enough
		for key, item := range value.Elements() {
			all = append(all, eachInstance(key, item))
		}
		return all, true
	case !value.IsWhollyKnown():
		return standIn, false
	case !config.IsList(t):
		n.errorf(arg.Expr.Range(), "Wrong type", "for_each takes a map, or a list or set of strings; this is of type %s.", t.FriendlyName())
		return standIn, false
	}
	items, ok := n.labels(arg, value)
	if !ok {
		return standIn, false
	}
	for _, item := range items {
		all = append(all, eachInstance(cty.StringVal(funcs.Label(item)), item))
	}
	return all, true
}

// awaitEach returns the entries of a for_each over a map, once their stages have been decided.
func (n *node) awaitEach() map[string]cty.Value {
	value, _ := (&instance{node: n}).settle(n.block.ForEach, final)
	if !value.IsKnown() || value.IsNull() || !config.IsMap(value.Type()) {
		return nil
	}
	return value.AsValueMap()
}

// labels returns the elements of a list that name instances.
func (n *node) labels(arg *config.Arg, list cty.Value) ([]cty.Value, bool) {
	items, seen := list.AsValueSlice(), map[string]bool{}
	for _, item := range items {
		if item.IsNull() || !item.Type().IsPrimitiveType() {
			n.errorf(arg.Expr.Range(), "Wrong type", "These name instances, so each must be a string, number or bool. Put other things in a map, and repeat over its keys.")
			return nil, false
		}
		label := funcs.Label(item)
		if seen[label] {
			n.errorf(arg.Expr.Range(), "Repeated value", "%q stands twice, so two instances would have the same name.", label)
			return nil, false
		}
		seen[label] = true
	}
	return items, true
}

func (n *node) sweep(p phase) (all []*instance, known bool) {
	unknown, points := map[string]cty.Value{}, []map[string]cty.Value{{}}
	known = true
	for _, axis := range n.block.Sweep {
		unknown[axis.Name] = cty.DynamicVal
		values, _ := (&instance{node: n}).settle(axis, p)
		if !values.IsWhollyKnown() {
			known = false
			continue
		}
		if values.IsNull() || !config.IsList(values.Type()) {
			n.errorf(axis.Expr.Range(), "Wrong type", "An axis is a list of values, such as [0.5, 0.6].")
			known = false
			continue
		}
		items, ok := n.labels(axis, values)
		if len(points)*len(items) > funcs.MaxItems {
			n.errorf(axis.Expr.Range(), "Too many instances", "A sweep has at most %d points.", funcs.MaxItems)
			items, ok = nil, false
		}
		known, points = known && ok, cross(points, axis.Name, items)
	}
	if !known {
		return []*instance{{tentative: true, own: map[string]cty.Value{"sweep": cty.ObjectVal(unknown)}}}, false
	}
	axes, seen := slices.Sorted(maps.Keys(unknown)), map[string]bool{}
	for _, point := range points {
		key := pointKey(axes, point)
		if seen[key] {
			n.errorf(n.block.Range, "Repeated value", "Two points of the sweep would both be called %q.", key)
			return nil, false
		}
		place := cty.ObjectVal(point)
		seen[key], all = true, append(all, &instance{key: key, point: &place, own: map[string]cty.Value{"sweep": place}})
	}
	return all, true
}

func cross(points []map[string]cty.Value, axis string, values []cty.Value) (crossed []map[string]cty.Value) {
	for _, point := range points {
		for _, value := range values {
			next := maps.Clone(point)
			next[axis] = value
			crossed = append(crossed, next)
		}
	}
	return crossed
}

// instancesValue is what a reference to a stage, module or data block gives.
func (n *node) instancesValue(p phase) cty.Value {
	e := n.expansions[p]()
	if p == final {
		for _, in := range e.instances {
			in.startSources() // side by side, before waiting for any
		}
	}
	values := make(map[string]cty.Value, len(e.instances))
	for _, in := range e.instances {
		if e.known || p == early { // a stand-in is evaluated for its errors
			values[in.key] = in.value(p)
		}
	}
	switch {
	case !e.known:
		return cty.DynamicVal
	case n.block.Repeats():
		return cty.ObjectVal(values)
	}
	return values[""]
}

func (in *instance) startSources() {
	if in.stage != nil {
		in.stage.start()
	}
	if in.inner == nil || in.tentative {
		return
	}
	for _, name := range in.inner.module.Names(config.Output) {
		in.inner.graph.running.Go(func() { in.inner.node(config.Output, name).value(final) })
	}
}

func (in *instance) value(p phase) cty.Value {
	var attrs map[string]cty.Value
	switch b := in.node.block; b.Kind {
	case config.Data:
		return in.data(p)
	case config.Stage:
		attrs = in.stageOutputs(p)
	default:
		attrs = map[string]cty.Value{}
		for _, name := range b.Child.Names(config.Output) {
			attrs[name] = null
			if in.enabled {
				attrs[name] = in.inner.node(config.Output, name).value(p)
			}
		}
	}
	if point, ok := in.own["sweep"]; ok {
		attrs["sweep"] = point
	} else if in.point != nil {
		attrs["sweep"] = *in.point
	}
	return cty.ObjectVal(attrs)
}

var null = cty.NullVal(cty.DynamicPseudoType)

// undecided lists the stage blocks whose results say whether the instance exists.
func (in *instance) undecided() (sources []*node) {
	for ; in != nil; in = in.node.scope.caller {
		sources = union(sources, in.node.deciders())
	}
	return sources
}

// deciders lists the stage blocks whose results say which instances the block has.
func (n *node) deciders() []*node {
	if n.expansions[early]().known {
		return nil
	}
	return n.scope.sourcesOf(slices.Concat(n.block.Sweep, []*config.Arg{n.block.ForEach, n.block.Enabled})...)
}
