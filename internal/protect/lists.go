package protect

import "slices"

// shortList is gh-aw's default. Like the lists below, it has names and patterns for files at any depth.
var shortList = []string{
	"package.json", "package-lock.json", "yarn.lock", "pnpm-lock.yaml", "npm-shrinkwrap.json", "bun.lockb", "bunfig.toml",
	"deno.json", "deno.jsonc", "deno.lock", "go.mod", "go.sum",
	"requirements.txt", "Pipfile", "Pipfile.lock", "pyproject.toml", "setup.py", "setup.cfg", "uv.lock", "Gemfile", "Gemfile.lock",
	"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts", "gradle.properties",
	"mix.exs", "mix.lock", "stack.yaml", "stack.yaml.lock", "global.json", "NuGet.Config", "Directory.Packages.props",
	"CODEOWNERS", "DESIGN.md", "README.md", "CONTRIBUTING.md", "SECURITY.md", "CODE_OF_CONDUCT.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md",
}

// manifests completes the ecosystems that Dependabot supports, one a line, with the settings that choose their registries.
var manifests = []string{
	"MODULE.bazel", "*.MODULE.bazel", "MODULE.bazel.lock", "WORKSPACE.bazel", "WORKSPACE.bzlmod", ".bazelrc", ".bazelversion",
	"gems.rb", "gems.locked", "*.gemspec",
	"Cargo.toml", "Cargo.lock", "rust-toolchain", "rust-toolchain.toml",
	"composer.json", "composer.lock",
	"environment.yml", "environment.yaml", "conda-lock.yml", ".condarc",
	"devcontainer.json", ".devcontainer.json", "devcontainer-lock.json", ".devcontainer-lock.json",
	"Dockerfile", "Dockerfile.*", "*.Dockerfile", "Containerfile", "Containerfile.*", "*.Containerfile",
	"compose.yml", "compose.yaml", "compose.*.yml", "compose.*.yaml", "docker-compose*.yml", "docker-compose*.yaml",
	"elm.json",
	"action.yml", "action.yaml",
	"go.work", "go.work.sum",
	"*.gradle", "*.gradle.kts", "*.versions.toml", "*gradle.lockfile", "gradle-wrapper.*", "verification-metadata.xml",
	"Chart.yaml", "Chart.lock",
	"Project.toml", "JuliaProject.toml", "Manifest.toml", "Manifest-v*.toml", "JuliaManifest*.toml",
	"flake.nix", "flake.lock",
	"bun.lock", "pnpm-workspace.yaml", ".pnpmfile.cjs", ".npmrc", ".yarnrc", ".yarnrc.yml",
	"*.csproj", "*.fsproj", "*.vbproj", "*.nuspec", "packages.config", "packages.lock.json", "Directory.Build.*", "dotnet-tools.json",
	"*requirements*.txt", "*requirements*.in", "constraints*.txt", "poetry.lock", "pdm.lock", "pylock*.toml", "uv.toml", "pip.conf",
	".pre-commit-config.yaml", ".pre-commit-config.yml",
	"pubspec.yaml", "pubspec.lock", "pubspec_overrides.yaml",
	"*.sbt",
	"Package.swift", "Package@swift-*.swift", "Package.resolved",
	"*.tf", "*.tf.json", "*.tofu", "terragrunt.hcl", ".terraform.lock.hcl",
	"vcpkg.json", "vcpkg-configuration.json",
}

// manifestPaths are those that only their folder tells apart from other files.
var manifestPaths = []string{"**/requirements/*.txt", "**/requirements/*.in", "**/project/build.properties", "workspace"}

var agentFiles = []string{
	"AGENT.md", "AGENTS.*.md", "CLAUDE.*.md", "QWEN.md", "WARP.md", "CRUSH.md", "SKILL.md", "copilot-instructions.md",
	"*.instructions.md", "*.prompt.md", "*.agent.md", "*.chatmode.md", "mcp.json", ".mcp.json", "opencode.json", "opencode.jsonc",
	".cursorrules", ".cursorignore", ".windsurfrules", ".clinerules", ".roorules*", ".roomodes", ".goosehints", ".rules", ".aider*",
}

var fullList = slices.Concat(shortList, manifests, agentFiles)

// settingsFolders are protected at any depth, since agents, editors and package managers read them there.
var settingsFolders = []string{
	".agent", ".agents", ".amazonq", ".augment", ".claude", ".claude-plugin", ".cline", ".clinerules", ".codex", ".continue", ".copilot",
	".crush", ".cursor", ".devin", ".factory", ".gemini", ".github", ".goose", ".junie", ".kilocode", ".kiro", ".opencode", ".openhands",
	".pi", ".qwen", ".roo", ".trae", ".windsurf", ".vscode", ".devcontainer", ".bundle", ".cargo", ".mvn", ".yarn",
}
