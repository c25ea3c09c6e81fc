package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

const module = "github.com/safeoutputs/safe-outputs/"

// constructors are the functions of package plan that take a code first.
var constructors = map[string]plan.Outcome{"Refuse": plan.Refused, "Skip": plan.Skipped, "Fail": plan.Failed, "Block": plan.Blocked}

// computed lists what a code that is no constant can be, by folder and expression. Any other such code must be the Code of an
// earlier verdict, which is found where that was made.
var computed = map[string][]string{
	"internal/github why.code":               {plan.CodeRateLimited, plan.CodeUnavailable},
	`internal/output "no-" + noun + "-left"`: {"no-label-left", "no-assignee-left", "no-reviewer-left"},
	"internal/output/issue verdict.Code":     {plan.CodePermission, plan.CodeBadToken}, // ignore-if-error skips these
	"pkg/validate verdict.Code":              {plan.CodeNotFound},                      // a read that finds nothing refuses the proposal
}

// uses maps each code to the outcomes that come with it.
type uses map[string][]plan.Outcome

type sourceFile struct {
	*ast.File
	folder string
}

// codeFinder reads result codes off the syntax trees of the product.
type codeFinder struct {
	positions *token.FileSet
	// constants holds every string constant, by folder and name.
	constants map[string]string
	found     uses
	errs      []error
}

// findCodes lists the result codes in the source tree.
func findCodes(source fs.FS) (uses, error) {
	f := &codeFinder{positions: token.NewFileSet(), constants: map[string]string{}, found: uses{}}
	var files []sourceFile
	for _, root := range []string{"internal", "pkg"} {
		err := fs.WalkDir(source, root, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
				return err
			}
			content, err := fs.ReadFile(source, name)
			if err != nil {
				return err
			}
			file, err := parser.ParseFile(f.positions, name, content, parser.SkipObjectResolution)
			files = append(files, sourceFile{file, path.Dir(name)})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for _, file := range files {
		f.readConstants(file)
	}
	for _, file := range files {
		ast.Inspect(file.File, func(node ast.Node) bool { return f.visit(file, node) })
	}
	return f.found, errors.Join(f.errs...)
}

func (f *codeFinder) readConstants(file sourceFile) {
	for node := range ast.Preorder(file.File) {
		declaration, ok := node.(*ast.GenDecl)
		if !ok || declaration.Tok != token.CONST {
			continue
		}
		for _, spec := range declaration.Specs {
			constant := spec.(*ast.ValueSpec)
			for i, value := range constant.Values {
				if text, ok := f.constant(file, value); ok {
					f.constants[file.folder+"."+constant.Names[i].Name] = text
				}
			}
		}
	}
}

// qualified names an identifier by the folder that declares it, as in internal/plan.Refuse.
func (file sourceFile) qualified(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return file.folder + "." + expr.Name
	case *ast.SelectorExpr:
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			name := path.Base(imported)
			if spec.Name != nil {
				name = spec.Name.Name
			}
			if name == types.ExprString(expr.X) {
				return strings.TrimPrefix(imported, module) + "." + expr.Sel.Name
			}
		}
	}
	return ""
}

func (f *codeFinder) constant(file sourceFile, expr ast.Expr) (string, bool) {
	if literal, ok := expr.(*ast.BasicLit); ok {
		text, err := strconv.Unquote(literal.Value)
		return text, err == nil
	}
	text, ok := f.constants[file.qualified(expr)]
	return text, ok
}

func (f *codeFinder) visit(file sourceFile, node ast.Node) bool {
	planName := func(expr ast.Expr) string { return strings.TrimPrefix(file.qualified(expr), "internal/plan.") }
	switch node := node.(type) {
	case *ast.FuncDecl:
		return constructors[planName(node.Name)] == ""
	case *ast.CallExpr:
		if outcome := constructors[planName(node.Fun)]; outcome != "" {
			f.add(file, node.Args[0], outcome)
		}
	case *ast.CompositeLit:
		fields := map[string]ast.Expr{}
		for _, element := range node.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				fields[types.ExprString(pair.Key)] = pair.Value
			}
		}
		if outcome, ok := f.constant(file, fields["Outcome"]); ok && fields["Code"] != nil {
			f.add(file, fields["Code"], plan.Outcome(outcome))
		}
	case *ast.AssignStmt:
		// Only a proposal that goes on to be previewed gets a code without a verdict.
		for i, value := range node.Rhs {
			if _, ok := f.constant(file, value); ok && strings.HasSuffix(strings.ToLower(types.ExprString(node.Lhs[i])), "item.code") {
				f.add(file, value, plan.Previewed)
			}
		}
	}
	return true
}

func (f *codeFinder) add(file sourceFile, expr ast.Expr, outcome plan.Outcome) {
	text := types.ExprString(expr)
	codes := computed[file.folder+" "+text]
	if code, ok := f.constant(file, expr); ok {
		codes = []string{code}
	}
	if codes == nil && !strings.HasSuffix(text, ".Code") {
		f.errs = append(f.errs, fmt.Errorf("%s: the code %s is no constant: make it one, or list its values in computed",
			f.positions.Position(expr.Pos()), text))
	}
	for _, code := range codes {
		if !slices.Contains(f.found[code], outcome) {
			f.found[code] = append(f.found[code], outcome)
		}
	}
}
