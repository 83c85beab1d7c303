<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{ISO8601} %-5level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <!-- One line for each call that a client makes. -->
  <logger name="org.apache.hadoop.hdfs.server.namenode.FSNamesystem.audit" level="INFO" />
  <root level="WARN">
    <appender-ref ref="console" />
  </root>
</configuration>
