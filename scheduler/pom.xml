<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gmp</groupId>
    <artifactId>gmp-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gmp-scheduler</artifactId>
  <description>Tasks, machines, processors, queues, timers and sysmon, in plain Java.</description>
  <properties>
    <!-- Gs, Ms and Ps have identity and nothing else to compare, and yielding is a scheduler's business. -->
    <errorprone.flags>-Xep:ReferenceEquality:OFF -Xep:ThreadPriorityCheck:OFF</errorprone.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
