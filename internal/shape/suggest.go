package shape

import "strings"

// DidYouMean proposes the name nearest to a misspelt one, as a clause to append to a message.
func DidYouMean(typed string, names []string) string {
	best, least := "", min(len(typed)/3, 3)+1
	for _, name := range names {
		if len(typed) > 2*len(name) {
			continue
		}
		if distance := Distance(Snake(strings.ToLower(typed)), Snake(strings.ToLower(name))); distance <= least && (best == "" || distance < least) {
			best, least = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return ` (did you mean "` + best + `"?)`
}

// Distance is the Levenshtein distance between two strings, in characters.
func Distance(a, b string) int {
	to := []rune(b)
	row := make([]int, len(to)+1)
	for j := range row {
		row[j] = j
	}
	for _, from := range a {
		diagonal := row[0]
		row[0]++
		for j, char := range to {
			cost := 1
			if char == from {
				cost = 0
			}
			diagonal, row[j+1] = row[j+1], min(row[j+1]+1, row[j]+1, diagonal+cost)
		}
	}
	return row[len(to)]
}
