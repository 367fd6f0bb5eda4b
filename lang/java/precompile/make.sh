#!/bin/sh
# Makes one class-data archive for javac and one for solutions.
set -eu
javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:ArchiveClassesAtExit=javac.jsa -proc:none -d /tmp/warm Warm.java
java -XX:+UseSerialGC -XX:DumpLoadedClassList=/tmp/classes -cp /tmp/warm Warm
# With no class path, the archive holds only the JDK's classes, and fits any solution.
cd /tmp
java -Xshare:dump -Xmx128m -XX:SharedClassListFile=/tmp/classes -XX:SharedArchiveFile=/tmp/precompiled/java.jsa
