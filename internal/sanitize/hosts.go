package sanitize

import (
	"slices"
	"strings"
)

// AnyHost among the Domains allows every https link. It allows no image, since one is loaded without a click.
const AnyHost = "*"

// imageProxy passes a request on to any host, so its parent domain doesn't stand for it.
const imageProxy = "camo.githubusercontent.com"

// use is what a URL is for. Its value is the rule that guards it.
type use string

const (
	asLink  use = RuleLink
	asImage use = RuleImage
)

// allows judges a URL as it stands in the source. Nothing is decoded: the part that decides where it
// leads must be written so plainly that Markdown, HTML and a browser can't read it in different ways.
func (d *document) allows(url string, u use) bool {
	if d.lenient {
		return true
	}
	scheme, authority, absolute := splitURL(url)
	if !absolute && u == asImage && isOneOf(byteAt(url, 0), "#?") && !hasPrefixFold(url, "#aw_") {
		return false // the page itself is no image, so nothing would show
	}
	if !absolute {
		first := strings.TrimPrefix(url, "/")
		first = first[:until(first, 0, "/?#")]
		return !strings.HasPrefix(url, " ") && !strings.ContainsAny(first, "&\\\t\r\n") &&
			(url != "" && url[0] == '/' || !strings.Contains(first, ":"))
	}
	if scheme != "https" && scheme != "http" {
		return false
	}
	if u == asLink && scheme == "https" && slices.Contains(d.Domains, AnyHost) {
		return authority != "" && !strings.ContainsAny(authority, "@&\\")
	}
	host, port, _ := strings.Cut(authority, ":")
	if skipWord(host, 0, ".-") < len(host) || skip(port, 0, "0123456789") < len(port) {
		return false
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	if u == asImage && host == imageProxy {
		return slices.Contains(d.Domains, imageProxy)
	}
	return isWithin(host, d.Domains) || u == asLink && isWithin(host, d.LinkDomains)
}

// isWithin reports whether host is one of the domains, or a subdomain of one.
func isWithin(host string, domains []string) bool {
	return slices.ContainsFunc(domains, func(domain string) bool {
		domain = strings.ToLower(strings.TrimPrefix(domain, "*."))
		return domain != "" && strings.HasSuffix("."+host, "."+domain)
	})
}

// splitURL reports false for a URL that names no host. "//host" has the scheme of GitHub's pages.
func splitURL(url string) (scheme, authority string, absolute bool) {
	slashes := skipWord(url, 0, "+.-")
	switch {
	case strings.HasPrefix(url, "//"):
		scheme = "https"
	case slashes > 0 && strings.HasPrefix(url[slashes:], "://"):
		scheme = strings.ToLower(url[:slashes])
		slashes++
	default:
		return "", "", false
	}
	return scheme, url[slashes+2 : until(url, slashes+2, "/?#")], true
}

// hostOf names a URL in a report.
func hostOf(url string) string {
	if _, authority, absolute := splitURL(url); absolute {
		return authority[strings.LastIndexByte(authority, '@')+1:]
	}
	return url[:until(url, 0, ":/?#")]
}
