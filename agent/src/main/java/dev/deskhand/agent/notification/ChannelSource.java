package dev.deskhand.agent.notification;

import dev.deskhand.agent.channel.Channel;
import dev.deskhand.agent.role.Role;
import dev.deskhand.core.caller.Caller;
import java.util.Optional;

/** Supplies kinds of channel beyond the built-in ones. It is asked at each delivery, on that delivery's thread. */
public interface ChannelSource {
    Optional<Channel> channel(String kind, Caller caller, Optional<Role> role);
}
