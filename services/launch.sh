# shellcheck shell=bash
# What ./demo and ./bench share: finding a JDK, and building what has changed. They set $root.
# shellcheck disable=SC2154

die() {
  echo "${0##*/}: $*" >&2
  exit 1
}

jdk_version() { sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release" 2>/dev/null; }

# find_jdk VERSION...: prints the home of JAVA_HOME's or the PATH's JDK if it has one of these versions, and else that
# of an installed one, with the first version preferred.
find_jdk() {
  local home version on_path
  on_path=$(readlink -f "$(command -v java)" || true)
  for home in "${JAVA_HOME:-}" "${on_path%/bin/java}"; do
    if [[ -x $home/bin/javac && " $* " == *" $(jdk_version "$home") "* ]]; then echo "$home" && return; fi
  done
  for version in "$@"; do
    while read -r home; do
      if [[ -x $home/bin/javac && $(jdk_version "$home") == "$version" ]]; then echo "$home" && return; fi
    done < <(installed_jdks)
  done
  return 1
}

installed_jdks() {
  env | sed -n 's/^JAVA[0-9A-Z_]*HOME[0-9A-Z_]*=//p'
  sed -n 's|.*<jdkHome>\(.*\)</jdkHome>.*|\1|p' ~/.m2/toolchains.xml 2>/dev/null
  printf '%s\n' /usr/{lib,lib64}/jvm/* /usr/{java,jdk}/* /opt/{*,java/*,*/lib/jvm} ~/.jdks/* ~/.gradle/jdks/* \
    ~/.sdkman/candidates/java/* ~/.asdf/installs/java/* ~/.local/share/mise/installs/java/* ~/.jbang/cache/jdks/*
}

stale_modules=()
stale_outputs=()

# need MODULE JAR SOURCE...: has build make MODULE if its JAR is missing or older than a file in the SOURCEs.
need() {
  local module=$1 jar=$root/$1/target/$2
  shift 2
  if [[ ! -e $jar || -n $(cd "$root" && find pom.xml "$module" "$@" \( -name target -o -name test \) -prune -o \
    -type f -newer "$jar" -print -quit) ]]; then
    stale_modules+=("$module")
    stale_outputs+=("$jar")
  fi
}

need_agent() { need agent gmp-agent.jar scheduler native-epoll jfr-events api cli; }

# build JDK_HOME
build() {
  ((${#stale_modules[@]} > 0)) || return 0
  command -v mvn >/dev/null || die "Maven is not installed (Debian's package is maven)"
  echo "Building ${stale_modules[*]}" >&2
  local log
  log=$(cd "$root" && IFS=, && JAVA_HOME=$1 mvn -B -q -Dquick -Dmaven.test.skip -pl "${stale_modules[*]}" -am \
    package 2>&1) || die "the build failed:"$'\n'"$log"
  touch -c "${stale_outputs[@]}" # Maven leaves a jar alone whose content would not change
}
