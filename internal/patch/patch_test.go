package patch

import (
	"bytes"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const threeLines = "one\ntwo\nthree\n"

// sample is a repository with a file, a folder, a link and a submodule. Every blob has the same content.
type sample struct{ view.FileView }

var (
	sampleBlob, hugeBlob = view.BlobID([]byte(threeLines)), strings.Repeat("2", 40)
	sampleDocs           = folder{"a": {Mode: view.ModeFile, ID: sampleBlob}}
	sampleRoot           = folder{
		"a": {Mode: view.ModeFile, ID: sampleBlob}, "link": {Mode: view.ModeSymlink, ID: sampleBlob},
		"huge": {Mode: view.ModeFile, ID: hugeBlob},
		"docs": {Mode: view.ModeFolder, ID: sampleDocs.id()}, "vendor": {Mode: view.ModeSubmodule, ID: strings.Repeat("1", 40)},
	}
)

func (sample) Objects(_ context.Context, _ plan.Repo, names []view.ObjectName) ([]*view.Object, error) {
	sizes := map[string]int{sampleBlob: len(threeLines), hugeBlob: maxContent + 1}
	known := map[string]*view.Object{
		"tip":           {Kind: view.CommitObject, ID: "tip", Tree: sampleRoot.id()},
		sampleRoot.id(): {Kind: view.TreeObject, ID: sampleRoot.id(), Entries: sampleRoot, Sizes: sizes},
		sampleDocs.id(): {Kind: view.TreeObject, ID: sampleDocs.id(), Entries: sampleDocs},
		sampleBlob:      {Kind: view.BlobObject, ID: sampleBlob, Content: []byte(threeLines)},
	}
	objects := make([]*view.Object, len(names))
	for i, name := range names {
		objects[i] = known[name.Name]
	}
	return objects, nil
}

func (sample) MergeBase(context.Context, plan.Repo, string, string) (string, error) { return "", nil }

func (sample) Existing(_ context.Context, _ plan.Repo, _ []string) (map[string]bool, error) {
	return nil, nil
}

const growth = 1000

func applyToSample(ctx context.Context, text string) (*Patch, Built, error) {
	p, err := Parse(text)
	if err != nil {
		return nil, Built{}, err
	}
	rules := Rules{MaxSize: growth, Screen: func(string, []byte) error { return nil }}
	built, err := p.Build(ctx, NewRepository(sample{}, "acme/app"), Target{Commit: "tip"}, rules)
	return p, built, err
}

func linking(path, target string) string {
	return strings.Replace(adding(path, "120000"), "+x\n", "+"+target+"\n", 1)
}

func adding(path, mode string) string {
	return fmt.Sprintf("diff --git %q %q\nnew file mode %s\n--- /dev/null\n+++ %[2]q\n@@ -0,0 +1 @@\n+x\n", "a/"+path, "b/"+path, mode)
}

func editing(path, hunks string) string {
	return fmt.Sprintf("diff --git a/%[1]s b/%[1]s\n--- a/%[1]s\n+++ b/%[1]s\n%s", path, hunks)
}

func renaming(from, to string) string {
	return fmt.Sprintf("diff --git a/%[1]s b/%[2]s\nrename from %[1]s\nrename to %[2]s\n", from, to)
}

// binaryEdit changes the file a by a hunk that claims to hold size bytes.
func binaryEdit(method gitdiff.BinaryPatchMethod, size int64, data []byte) string {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = packer.Write(data)
	_ = packer.Close()
	file := gitdiff.File{
		OldName: "a", NewName: "a", OldOIDPrefix: sampleBlob, NewOIDPrefix: "1234567", IsBinary: true,
		BinaryFragment: &gitdiff.BinaryFragment{Method: method, Size: size, RawData: packed.Bytes()},
	}
	return file.String()
}

const (
	goodHunk = "@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n"
	opening  = "From 1111111111111111111111111111111111111111 Mon Sep 17 00:00:00 2001\n"
	mailHead = opening + "Subject: [PATCH] Change\n\n"
)

// copyBomb is a delta that copies the whole file 400 times.
var copyBomb = append([]byte{14, 0xe0, 0x2b}, bytes.Repeat([]byte{0x90, 14}, 400)...)

var refusals = []struct{ name, patch, code, says string }{
	{"parent folder", adding("../x", "100644"), CodeUnsafe, "leaves the tree"},
	{"parent folder on Windows", adding(`docs\..\..\x`, "100644"), CodeUnsafe, "leaves the tree"},
	{"absolute", renaming("a", "/etc/x"), CodeUnsafe, "leaves the tree"},
	{"git's folder", adding("docs/.git/config", "100644"), CodeUnsafe, "git's own folder"},
	{"git's folder in capitals", adding(".GIT./config", "100644"), CodeUnsafe, "git's own folder"},
	{"git's folder on macOS", adding(".g\u200cit/config", "100644"), CodeUnsafe, "git's own folder"},
	{"git's folder by its short name", adding("GIT~1/config", "100644"), CodeUnsafe, "git's own folder"},
	{"name in Latin-1", adding("caf\xe9", "100644"), CodeUnsafe, "UTF-8"},
	{"too deep", adding(strings.Repeat("a/", 64)+"x", "100644"), CodeUnsafe, "64 levels"},
	{"through a link", adding("link/x", "100644"), CodeUnsafe, "symbolic link"},
	{"through a new link", adding("new", "120000") + adding("new/x", "100644"), CodeUnsafe, "symbolic link"},
	{"through a link of an earlier commit", mailHead + adding("new", "120000") + mailHead + adding("new/x", "100644"), CodeUnsafe,
		"symbolic link"},
	{"link to the root of the disk", linking("x", "/etc/passwd"), CodeUnsafe, "outside the tree"},
	{"link to a drive", linking("x", `C:\x`), CodeUnsafe, "outside the tree"},
	{"link above the tree", linking("docs/x", "../../x"), CodeUnsafe, "outside the tree"},
	{"link that climbs out of another", linking("docs/up", "..") + linking("x", "docs/up/.."), CodeUnsafe, "outside the tree"},
	{"link into git's folder", linking("docs/x", "../.Git/hooks"), CodeUnsafe, "git's own folder"},
	{"link moved up", mailHead + linking("docs/x", "../a") + mailHead + renaming("docs/x", "x"), CodeUnsafe, "outside the tree"},
	{"new submodule", adding("lib", "160000"), CodeUnsafe, "submodule"},
	{"into a submodule", adding("vendor/x", "100644"), CodeUnsafe, "submodule"},
	{"submodule without its mode", renaming("vendor", "lib"), CodeUnsafe, "submodule"},
	{"submodule's address", adding(".gitmodules", "100644"), CodeUnsafe, "submodule"},
	{"merge in a log", "commit 1234567\nMerge: 1111111 2222222\n\n    Merge\n", CodeMerge, "bundle"},
	{"merge", mailHead + "diff --cc a\n", CodeMerge, "merge"},

	{"binary bomb", binaryEdit(gitdiff.BinaryPatchLiteral, 1<<20, make([]byte, 1<<20)), CodeTooLarge, `"a" expands`},
	{"binary bomb that lies", binaryEdit(gitdiff.BinaryPatchLiteral, 10, make([]byte, 1<<20)), CodeMalformed, "corrupt"},
	{"delta bomb", binaryEdit(gitdiff.BinaryPatchDelta, int64(len(copyBomb)), copyBomb), CodeTooLarge, `"a" expands`},
	{"huge file", editing("huge", goodHunk), CodeTooLarge, "128 MiB"},
	{"many commits", strings.Repeat(mailHead, MaxCommits+1), CodeTooLarge, "100 commits"},

	{"only in one folder", "Only in new: b\n", CodeMalformed, "diff -ruN"},
	{"log without diffs", "commit 1234567\nAuthor: A <a@example.com>\n\n    Change\n", CodeMalformed, "git log -p"},
	{"lost its start", goodHunk + editing("a", goodHunk), CodeMalformed, "cut off"},
	{"prose", "Here is the patch:\n", CodeMalformed, "Here is the patch"},
	{"UTF-16", "\xff\xfed\x00i\x00f\x00f\x00\n\x00", CodeMalformed, "--output"},
	{"CRLF", strings.ReplaceAll(editing("a", goodHunk), "\n", "\r\n"), CodeMalformed, "CRLF"},
	{"no prefix", "diff --git docs/a docs/a\n", CodeMalformed, "--no-prefix"},
	{"no binary data", "diff --git a/a b/a\nBinary files a/a and b/a differ\n", CodeMalformed, "--binary"},
	{"cut in a line", strings.TrimSuffix(editing("a", goodHunk), "\n"), CodeMalformed, "cut off"},
	{"cut in a hunk", editing("a", goodHunk+"@@ -8,2 +8,2 @@\n-x\n"), CodeMalformed, "hunk 2"},
	{"cut after a header", editing("a", ""), CodeMalformed, `"a"`},
	{"cut after the diffstat", mailHead + "---\n a | 2 +-\n", CodeMalformed, "cut off"},
	{"uncounted line", editing("a", goodHunk+"+four\n"), CodeMalformed, "more lines"},
	{"one file twice", editing("a", goodHunk) + editing("a", goodHunk), CodeMalformed, "twice"},
	{"odd mode", adding("x", "104755"), CodeMalformed, "104755"},

	{"other text", editing("a", "@@ -1,2 +1,2 @@\n-one\n+1\n two\n@@ -3 +3 @@\n-four\n+4\n"), CodeMisfit,
		"hunk 2 (@@ -3,1 +3,1 @@) doesn't match at line 3"},
	{"past the end", editing("a", "@@ -9000000000 +9 @@\n-one\n+1\n"), CodeMisfit, "hunk 1"},
	{"not at the end", editing("a", "@@ -1 +1,2 @@\n one\n+more\n"), CodeMisfit, "hunk 1"},
	{"lines run together", editing("a", "@@ -1,2 +1,2 @@\n-one\n+1\n\\ No newline at end of file\n two\n"), CodeMisfit, "hunk 1"},
	{"missing file", editing("b", goodHunk), CodeMisfit, "no such file"},
	{"existing file", adding("a", "100644"), CodeMisfit, "exists already"},
	{"rename onto a folder", renaming("a", "docs"), CodeMisfit, "exists already"},
	{"under a file", adding("a/x", "100644"), CodeMisfit, "not a folder"},
	{"link edited as a file", editing("link", goodHunk), CodeMisfit, "symbolic link"},
	{"deleting other content", "diff --git a/a b/a\ndeleted file mode 100644\n", CodeMisfit, "other content"},
}

func TestRefusals(t *testing.T) {
	for _, test := range refusals {
		t.Run(test.name, func(t *testing.T) {
			_, _, err := applyToSample(t.Context(), test.patch)
			if verdict, _ := errors.AsType[*plan.Verdict](err); verdict == nil || verdict.Code != test.code ||
				!strings.Contains(verdict.Message, test.says) {
				t.Errorf("got %#v, want %s with %q", err, test.code, test.says)
			}
		})
	}
}

func TestAMessageMayQuoteADiff(t *testing.T) {
	quoted := "Undo this:\n---\n" + adding("quoted", "100644") + BaseHeader + ": 2222222"
	p, err := Parse("\ufeff" + opening + BaseHeader + ": ABCDEF0\nSubject: [PATCH 1/1] [ui] =?UTF-8?q?Caf=C3=A9?=\n and more\n\n" +
		quoted + "\n---\n a | 2 +-\n\n" + editing("a", goodHunk) + "-- \n2.50.0\n\n")
	if err != nil {
		t.Fatal(err)
	}
	if commit := p.Commits[0]; p.Base != "abcdef0" || commit.Message != "[ui] Café and more\n\n"+quoted || len(commit.Files) != 1 {
		t.Errorf("got %+v", p)
	}
}

// FuzzPatch requires that any input ends in a verdict, or in changes that the file rules have seen.
func FuzzPatch(f *testing.F) {
	for _, test := range refusals {
		f.Add(test.patch)
	}
	f.Add(mailHead + editing("a", goodHunk) + renaming("docs/a", "b") + mailHead + adding("docs", "100755"))
	f.Add(binaryEdit(gitdiff.BinaryPatchDelta, 4, []byte{14, 3, 0x90, 3}))
	f.Add("# v2 git bundle\n" + strings.Repeat("1", 40) + " HEAD\n\n" +
		"PACK\x00\x00\x00\x02\x00\x00\x00\x01\x10\x78\x9c\x03\x00\x00\x00\x00\x01")
	f.Fuzz(func(t *testing.T, text string) {
		if bundle, err := ReadBundle(text, "work"); err == nil {
			_, _ = bundle.Patch(t.Context(), NewRepository(sample{}, "acme/app"), "tip", growth)
		}
		p, applied, err := applyToSample(t.Context(), text)
		if _, isVerdict := errors.AsType[*plan.Verdict](err); isVerdict {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for i, commit := range applied.Commits {
			judged := map[string]bool{}
			for _, file := range p.Commits[i].Files {
				for _, path := range file.Paths() {
					judged[path] = file.Diff(growth) != ""
				}
			}
			for _, change := range commit.Changes {
				if !judged[change.Path] || pathFault(change.Path) != "" || change.Mode != 0 && !isBlob(change.Entry) ||
					len(change.Content) > len(text)+len(threeLines)+growth {
					t.Errorf("commit %d has the change %+v", i, change)
				}
			}
		}
	})
}
