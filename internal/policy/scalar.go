package policy

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// scalar reads text as a value of the shape. Empty text, as an unset expression gives, is nil: the default.
// An error completes a sentence that starts with the text.
func (d *decoder) scalar(s *shape.Shape, text, path string) (any, error) {
	bare := strings.TrimSpace(text)
	if bare == "" && (s.Kind != shape.String || len(s.Enum) > 0) {
		return nil, nil
	}
	switch s.Kind {
	case shape.Bool:
		if !strings.EqualFold(bare, "true") && !strings.EqualFold(bare, "false") {
			return nil, errors.New("is not a boolean. Use true or false")
		}
		return strings.EqualFold(bare, "true"), nil
	case shape.Int:
		number, err := strconv.Atoi(strings.TrimSuffix(bare, ".0"))
		if err != nil {
			return nil, errors.New("is not a whole number")
		}
		number = d.capped(s, number, path)
		return number, within(s, number, "")
	case shape.Number:
		number, err := strconv.ParseFloat(bare, 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, errors.New("is not a number")
		}
		return number, nil
	case shape.Duration:
		return d.hours(bare)
	case shape.Secret:
		if d.Vault != nil {
			d.Vault(plan.Credential(path), bare)
		}
		return path, nil
	default:
		return d.text(s, text)
	}
}

func (d *decoder) text(s *shape.Shape, text string) (any, error) {
	if len(s.Enum) > 0 {
		member, ok := s.Member(text)
		if !ok {
			return nil, fmt.Errorf("is not accepted%s. Use one of: %s", shape.DidYouMean(text, s.Enum), strings.Join(s.Enum, ", "))
		}
		return member, nil
	}
	if d.unevaluated(text) {
		return text, nil
	}
	if s.Pattern != "" && !regexp.MustCompile(s.Pattern).MatchString(text) {
		return nil, fmt.Errorf("doesn't match %s", s.Pattern)
	}
	return text, within(s, utf8.RuneCountInString(text), " characters")
}

func within(s *shape.Shape, size int, unit string) error {
	switch {
	case s.Min != nil && size < *s.Min:
		return fmt.Errorf("is below the least accepted, %d%s", *s.Min, unit)
	case s.Max != nil && size > *s.Max:
		return fmt.Errorf("is above the most accepted, %d%s", *s.Max, unit)
	}
	return nil
}

var (
	durationPattern = regexp.MustCompile(`^(\d{1,6})([hdwmy]?)$`)
	unitHours       = map[string]int{"h": 1, "d": 24, "w": 7 * 24, "m": 30 * 24, "y": 365 * 24}
)

// hours reads a duration. A bare number counts days in frontmatter, and hours once compiled.
func (d *decoder) hours(text string) (any, error) {
	const most = 100 * 365 * 24
	if strings.EqualFold(text, "false") {
		return 0, nil
	}
	match := durationPattern.FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return nil, errors.New("is not a duration. Use a number of days, a form such as 2h, 7d, 2w, 1m or 1y, or false")
	}
	count, err := strconv.Atoi(match[1])
	unit := match[2]
	if unit == "" {
		unit = map[bool]string{true: "h", false: "d"}[d.compiled]
	}
	if count*unitHours[unit] > most {
		return nil, errors.New("is over 100 years")
	}
	return count * unitHours[unit], err
}
