package shape

import "strings"

// DidYouMean proposes the name nearest to a misspelt one, as a clause to append to a message.
func DidYouMean(typed string, names []string) string {
	best, least := "", min(len(typed)/3, 3)+1
	for _, name := range names {
		if len(typed) > 2*len(name) {
			continue
		}
		distance := Distance([]rune(Snake(strings.ToLower(typed))), []rune(Snake(strings.ToLower(name))), least)
		if distance <= least && (best == "" || distance < least) {
			best, least = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return ` (did you mean "` + best + `"?)`
}

// Distance is the Levenshtein distance between two texts if that is at most limit, and otherwise some larger number.
func Distance(a, b []rune, limit int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if max(len(a)-len(b), len(b)-len(a)) > limit {
		return limit + 1
	}
	row := make([]int, 0, 257) // a title fits, which spares an allocation
	for j := range len(b) + 1 {
		row = append(row, j)
	}
	for i, from := range a {
		// Only the cells near the diagonal can stay within the limit.
		first, last := max(i-limit, 0), min(i+limit+1, len(b))
		diagonal, least := row[first], i+1
		row[first] = i + 1
		for j := first; j < last; j++ {
			cost := 1
			if b[j] == from {
				cost = 0
			}
			diagonal, row[j+1] = row[j+1], min(row[j+1]+1, row[j]+1, diagonal+cost)
			least = min(least, row[j+1])
		}
		if least > limit {
			return least
		}
	}
	return row[len(b)]
}
