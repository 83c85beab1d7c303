# shellcheck shell=bash
# Starts the shell, from an archive of its classes that is made after each build.

SHELL_TARGET=$NYALA_HOME/shell/target
SHELL_ARCHIVE=$SHELL_TARGET/shell.jsa

# exec_shell_jvm [JVM OPTION]... CLASS [ARGUMENT]...
exec_shell_jvm() {
  # The JVM would complain of an archive that another JDK has made, and on standard output.
  exec "$JAVA_HOME/bin/java" "@$NYALA_HOME/shell/jvm.options" -Xlog:disable \
    -cp "$SHELL_TARGET/shell.jar:$(<"$SHELL_TARGET/runtime.classpath")" "$@"
}

has_shell_archive() {
  [[ $SHELL_ARCHIVE -nt $SHELL_TARGET/built ]]
}

# Only classes from jars can be archived. Files appear whole, since other shells may be starting.
make_shell_archive() {
  has_shell_archive && return
  "$JAVA_HOME/bin/jar" --create --file "$SHELL_TARGET/new.jar" -C "$SHELL_TARGET/classes" .
  mv "$SHELL_TARGET/new.jar" "$SHELL_TARGET/shell.jar"
  (exec_shell_jvm "-XX:ArchiveClassesAtExit=$SHELL_ARCHIVE.new" io.nyala.shell.Rehearsal) \
    <<<'select 1;' >"$SHELL_TARGET/rehearsal.log" 2>&1 || true
  # If this JDK makes none, an empty one says that it was tried.
  touch "$SHELL_ARCHIVE.new"
  mv -f "$SHELL_ARCHIVE.new" "$SHELL_ARCHIVE"
}

shell() {
  build shell
  # In the locale that cron gives, Java could read no argument or file name beyond ASCII.
  if [[ $OSTYPE == linux* && ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} =~ ^(C|POSIX)$ ]]; then
    export LC_CTYPE=C.UTF-8 ${LC_ALL:+LC_ALL=C.UTF-8}
  fi
  # Someone else may have built this tree.
  has_shell_archive || [[ -w $SHELL_TARGET ]] || run_java shell io.nyala.shell.Shell "$@"
  use_jdk
  has_shell_archive || with_build_lock make_shell_archive
  exec_shell_jvm "-XX:SharedArchiveFile=$SHELL_ARCHIVE" io.nyala.shell.Shell "$@"
}
