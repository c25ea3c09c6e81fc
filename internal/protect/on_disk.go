package protect

import (
	"regexp"
	"strings"
	"unicode"
)

// OnDisk is the path, in lower case and with forward slashes, that the file systems of macOS or Windows may take a path for.
func OnDisk(path string) string {
	names := strings.Split(strings.ReplaceAll(path, `\`, "/"), "/")
	for i, name := range names {
		name, _, _ = strings.Cut(name, ":") // Windows names a file's streams after a colon
		names[i] = strings.TrimRight(strings.Map(foldOnDisk, name), ". ")
	}
	return strings.Join(names, "/")
}

func foldOnDisk(char rune) rune {
	if unicode.Is(unicode.Cf, char) {
		return -1
	}
	return unicode.ToLower(unicode.ToUpper(char)) // the way round by upper case takes in the long s and the dotless i
}

// shortName finds the form of the second name that Windows gives to any long one, such as packag~1.jso.
var shortName = regexp.MustCompile(`(^|/)[^./ ]{1,6}~\d(\.[^./]{1,3})?(/|$)`)
