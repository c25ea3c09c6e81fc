package policy

const (
	baseHosts = "json-schema.org json.schemastore.org archive.ubuntu.com security.ubuntu.com keyserver.ubuntu.com ppa.launchpad.net " +
		"packagecloud.io packages.microsoft.com packages.cloud.google.com"
	toolHosts = "appveyor.com badgen.net circleci.com codacy.com codeclimate.com codecov.io coveralls.io deepsource.io drone.io " +
		"readthedocs.io readthedocs.org renovatebot.com semaphoreci.com shields.io snyk.io sonarcloud.io sonarqube.com travis-ci.com"
	hubHosts   = "github.com github.blog githubusercontent.com github.githubassets.com"
	localHosts = "localhost 127.0.0.1"
	pipHosts   = "pypi.org pypi.python.org pythonhosted.org pip.pypa.io bootstrap.pypa.io anaconda.org repo.anaconda.com"
)

// ecosystems holds the hosts that each of gh-aw's names stands for. Its lists are a firewall's. These keep what
// people link to, and leave out certificate, telemetry and bucket hosts such as storage.googleapis.com.
var ecosystems = map[string]string{
	"default-safe-outputs": baseHosts + " " + toolHosts + " " + hubHosts + " " + localHosts,
	"defaults":             baseHosts,
	"dev-tools":            toolHosts,
	"github":               hubHosts,
	"local":                localHosts,

	"bazel":          "bcr.bazel.build blog.bazel.build mirror.bazel.build releases.bazel.build",
	"clojure":        "clojars.org",
	"containers":     "docker.com docker.io gcr.io ghcr.io quay.io mcr.microsoft.com dl.k8s.io pkgs.k8s.io",
	"dart":           "pub.dev pub.dartlang.org",
	"deno":           "deno.land jsr.io fresh.deno.dev",
	"dotnet":         "nuget.org dot.net dotnet.microsoft.com www.microsoft.com",
	"elixir":         "hex.pm",
	"fonts":          "fonts.googleapis.com fonts.gstatic.com",
	"gh-aw":          "github.com raw.githubusercontent.com",
	"github-actions": "github.com",
	"go":             "go.dev golang.org goproxy.io",
	"haskell":        "haskell.org",
	"java": "adoptium.net gradle.org jdk.java.net www.java.com maven.apache.org repo1.maven.org central.sonatype.com " +
		"repo.spring.io",
	"julia":  "julialang.org",
	"kotlin": "download.jetbrains.com packages.jetbrains.team",
	"latex":  "ctan.org latex-project.org miktex.org tug.org",
	"lean":   "lean-lang.org leanprover.github.io",
	"linux-distros": "archlinux.org deb.debian.org packages.debian.org security.debian.org dl.fedoraproject.org pkg.alpinelinux.org " +
		"download.opensuse.org",
	"lua":           "luarocks.org",
	"node":          "nodejs.org npmjs.com npmjs.org yarnpkg.com bun.sh deno.land jsr.io get.pnpm.io",
	"node-cdns":     "cdn.jsdelivr.net data.jsdelivr.com code.jquery.com",
	"ocaml":         "ocaml.org",
	"perl":          "cpan.org metacpan.org",
	"php":           "getcomposer.org packagist.org",
	"playwright":    "cdn.playwright.dev",
	"powershell":    "powershellgallery.com",
	"python":        pipHosts,
	"python-native": pipHosts + " crates.io",
	"r":             "r-project.org cran.rstudio.com",
	"ruby":          "rubygems.org cache.ruby-lang.org rvm.io",
	"rust":          "crates.io sh.rustup.rs static.rust-lang.org",
	"scala":         "repo.scala-sbt.org jitpack.io",
	"swift":         "swift.org cocoapods.org",
	"terraform":     "registry.terraform.io releases.hashicorp.com",
	"zig":           "ziglang.org",
}
