// Joints. Every constructor takes the two bodies, whether they collide, and then the joint's own numbers.
#include "host/physics/bind.h"

namespace {

enum { BODY_A = 1, BODY_B, COLLIDES, ANCHOR_A, ANCHOR_B = ANCHOR_A + 2, REST = ANCHOR_B + 2 };

const float PRISMATIC_RANGE = 100;     // m, LÖVE's upper limit
const float MOUSE_ACCELERATION = 1000; // m/s², LÖVE's greatest

template <class Definition> Definition define(lua_State *L) {
    Definition definition;
    definition.bodyA = object<b2Body>(L, BODY_A);
    definition.bodyB = object<b2Body>(L, BODY_B);
    definition.collideConnected = lua_toboolean(L, COLLIDES);
    physics_check_unlocked(L, definition.bodyA->GetWorld());
    return definition;
}

template <class Definition> Definition anchored(lua_State *L) {
    auto definition = define<Definition>(L);
    definition.localAnchorA = definition.bodyA->GetLocalPoint(point(L, ANCHOR_A));
    definition.localAnchorB = definition.bodyB->GetLocalPoint(point(L, ANCHOR_B));
    return definition;
}

float reference_angle(lua_State *L, int index, const b2JointDef &definition) {
    return lua_isnoneornil(L, index) ? definition.bodyB->GetAngle() - definition.bodyA->GetAngle()
                                     : number(L, index);
}

b2Vec2 local_axis(lua_State *L, const b2JointDef &definition) {
    b2Vec2 axis = definition.bodyA->GetLocalVector(point(L, REST, PLAIN));
    axis.Normalize();
    return axis;
}

int create(lua_State *L, const b2JointDef &definition) {
    return push_address(L, definition.bodyA->GetWorld()->CreateJoint(&definition));
}

int new_distance(lua_State *L) {
    auto definition = anchored<b2DistanceJointDef>(L);
    definition.Initialize(definition.bodyA, definition.bodyB, point(L, ANCHOR_A), point(L, ANCHOR_B));
    return create(L, definition);
}

// Box2D 2.4 has no rope joint. A distance joint with only an upper limit is the same.
int new_rope(lua_State *L) {
    auto definition = anchored<b2DistanceJointDef>(L);
    definition.maxLength = limit(L, REST, LENGTH);
    return create(L, definition);
}

template <class Definition> int new_pinned(lua_State *L) {
    auto definition = anchored<Definition>(L);
    definition.referenceAngle = reference_angle(L, REST, definition);
    return create(L, definition);
}

int new_prismatic(lua_State *L) {
    auto definition = anchored<b2PrismaticJointDef>(L);
    definition.localAxisA = local_axis(L, definition);
    definition.referenceAngle = reference_angle(L, REST + 2, definition);
    definition.enableLimit = true;
    definition.upperTranslation = PRISMATIC_RANGE;
    return create(L, definition);
}

int new_wheel(lua_State *L) {
    auto definition = anchored<b2WheelJointDef>(L);
    definition.localAxisA = local_axis(L, definition);
    return create(L, definition);
}

int new_pulley(lua_State *L) {
    auto definition = define<b2PulleyJointDef>(L);
    float ratio = number(L, REST + 4);
    if (!(ratio > b2_epsilon)) return physics_fail(L, "A pulley's ratio must be more than 0.");
    definition.Initialize(definition.bodyA, definition.bodyB, point(L, REST), point(L, REST + 2),
                          point(L, ANCHOR_A), point(L, ANCHOR_B), ratio);
    return create(L, definition);
}

int new_gear(lua_State *L) {
    auto definition = define<b2GearJointDef>(L);
    definition.joint1 = object<b2Joint>(L, COLLIDES + 1);
    definition.joint2 = object<b2Joint>(L, COLLIDES + 2);
    definition.ratio = number(L, COLLIDES + 3);
    return create(L, definition);
}

int new_motor(lua_State *L) {
    auto definition = define<b2MotorJointDef>(L);
    definition.Initialize(definition.bodyA, definition.bodyB);
    definition.correctionFactor = number(L, COLLIDES + 1);
    return create(L, definition);
}

int new_mouse(lua_State *L) {
    auto definition = define<b2MouseJointDef>(L);
    definition.target = point(L, ANCHOR_A);
    definition.maxForce = MOUSE_ACCELERATION * definition.bodyB->GetMass();
    return create(L, definition);
}

int destroy_joint(lua_State *L) {
    b2Joint *joint = object<b2Joint>(L, 1);
    joint->GetBodyA()->GetWorld()->DestroyJoint(joint);
    return 0;
}

float inverse_inertia(const b2Body *body) {
    float inertia = body->GetInertia() - body->GetMass() * body->GetLocalCenter().LengthSquared();
    return inertia > 0 && !body->IsFixedRotation() ? 1 / inertia : 0;
}

// 1/m + (r × axis)²/I
float inverse_mass_along(const b2Body *body, b2Vec2 place, b2Vec2 axis) {
    float arm = b2Cross(place - body->GetWorldCenter(), axis);
    return (body->GetMass() > 0 ? 1 / body->GetMass() : 0) + arm * arm * inverse_inertia(body);
}

// k = m ω² and c = 2 m ζ ω, where m is the mass that the spring feels now.
template <class Joint> Joint *tune(lua_State *L, float inverse_mass) {
    float mass = inverse_mass > 0 ? 1 / inverse_mass : 0, rate = 2 * b2_pi * number(L, 2);
    Joint *joint = object<Joint>(L, 1);
    joint->SetStiffness(mass * rate * rate);
    joint->SetDamping(2 * mass * number(L, 3) * rate);
    return joint;
}

// A distance joint is a spring only between its limits.
void set_length(b2DistanceJoint *joint, float length) {
    bool is_soft = joint->GetStiffness() > 0;
    if (length != joint->GetLength()) length = joint->SetLength(length);
    joint->SetMinLength(0);
    joint->SetMaxLength(is_soft ? b2_maxFloat : length);
    joint->SetMinLength(is_soft ? 0 : length);
}

// tuneSpring(joint, frequency, dampingRatio). Box2D 2.3 took these, and did this itself at each step.
int tune_spring(lua_State *L) {
    b2Joint *joint = object<b2Joint>(L, 1);
    b2Body *a = joint->GetBodyA(), *b = joint->GetBodyB();
    b2Vec2 from = joint->GetAnchorA(), to = joint->GetAnchorB(), axis = to - from;
    if (joint->GetType() == e_distanceJoint) {
        axis.Normalize();
        auto *rod =
            tune<b2DistanceJoint>(L, inverse_mass_along(a, from, axis) + inverse_mass_along(b, to, axis));
        set_length(rod, rod->GetLength());
    } else if (joint->GetType() == e_wheelJoint) {
        axis = a->GetWorldVector(static_cast<b2WheelJoint *>(joint)->GetLocalAxisA());
        tune<b2WheelJoint>(L, inverse_mass_along(a, to, axis) + inverse_mass_along(b, to, axis));
    } else if (joint->GetType() == e_weldJoint) {
        tune<b2WeldJoint>(L, inverse_inertia(a) + inverse_inertia(b));
    } else {
        tune<b2MouseJoint>(L, inverse_mass_along(b, to, b2Vec2_zero));
    }
    return 0;
}

int get_anchors(lua_State *L) {
    b2Joint *joint = self<b2Joint>(L);
    push(L, joint->GetAnchorA());
    return 2 + push(L, joint->GetAnchorB());
}

int get_ground_anchors(lua_State *L) {
    b2PulleyJoint *joint = self<b2PulleyJoint>(L);
    push(L, joint->GetGroundAnchorA());
    return 2 + push(L, joint->GetGroundAnchorB());
}

template <class Joint> int get_axis(lua_State *L) {
    Joint *joint = self<Joint>(L);
    return push(L, joint->GetBodyA()->GetWorldVector(joint->GetLocalAxisA()), PLAIN);
}

template <class Joint, Unit unit> int get_limits(lua_State *L) {
    Joint *joint = self<Joint>(L);
    return push(L, b2Vec2(joint->GetLowerLimit(), joint->GetUpperLimit()), unit);
}

enum { LOWER = 1, UPPER = 2 };

template <class Joint, Unit unit, int parts> int set_limits(lua_State *L) {
    Joint *joint = self<Joint>(L);
    auto read = [L](int index) {
        return to_meters(float(b2Clamp<lua_Number>(any_number(L, index), -FLT_MAX, FLT_MAX)), unit);
    };
    float lower = parts & LOWER ? read(2) : joint->GetLowerLimit();
    float upper = parts & UPPER ? read(parts & LOWER ? 3 : 2) : joint->GetUpperLimit();
    if (!(lower <= upper)) return physics_fail(L, "The lower limit must not be above the upper limit.");
    joint->SetLimits(lower, upper);
    return 0;
}

int set_distance(lua_State *L) {
    b2DistanceJoint *joint = self<b2DistanceJoint>(L);
    set_length(joint, number(L, 2, LENGTH));
    return 0;
}

// A game that reels in may well pass 0.
int set_max_length(lua_State *L) {
    b2DistanceJoint *joint = self<b2DistanceJoint>(L);
    joint->SetMaxLength(any_number(L, 2) < 0 ? 0 : limit(L, 2, LENGTH));
    return 0;
}

int set_correction_factor(lua_State *L) {
    b2MotorJoint *joint = self<b2MotorJoint>(L);
    expect(L, limit(L, 2, PLAIN) <= 1, 2, "number from 0 to 1");
    joint->SetCorrectionFactor(number(L, 2));
    return 0;
}

template <class Joint, Unit unit>
const luaL_Reg limit_methods[] = {
    {"getLimits", get_limits<Joint, unit>},
    {"setLimits", set_limits<Joint, unit, LOWER | UPPER>},
    {"getLowerLimit", bound<&Joint::GetLowerLimit, unit>},
    {"setLowerLimit", set_limits<Joint, unit, LOWER>},
    {"getUpperLimit", bound<&Joint::GetUpperLimit, unit>},
    {"setUpperLimit", set_limits<Joint, unit, UPPER>},
    {"areLimitsEnabled", bound<&Joint::IsLimitEnabled>},
    {"hasLimitsEnabled", bound<&Joint::IsLimitEnabled>},
    {"setLimitsEnabled", bound<&Joint::EnableLimit>},
    {"getReferenceAngle", bound<&Joint::GetReferenceAngle>},
    {},
};

template <class Joint, Unit unit>
const luaL_Reg motor_methods[] = {
    {"isMotorEnabled", bound<&Joint::IsMotorEnabled>},
    {"setMotorEnabled", bound<&Joint::EnableMotor>},
    {"getMotorSpeed", bound<&Joint::GetMotorSpeed, unit>},
    {"setMotorSpeed", bound<&Joint::SetMotorSpeed, unit>},
    {},
};

template <class Joint>
const luaL_Reg motor_torque_methods[] = {
    {"getMotorTorque", bound<&Joint::GetMotorTorque, AREA>},
    {"getMaxMotorTorque", bound<&Joint::GetMaxMotorTorque, AREA>},
    {"setMaxMotorTorque", set_limit<Joint, &Joint::SetMaxMotorTorque, AREA>},
    {},
};

template <class Joint>
const luaL_Reg max_force_methods[] = {
    {"getMaxForce", bound<&Joint::GetMaxForce, LENGTH>},
    {"setMaxForce", set_limit<Joint, &Joint::SetMaxForce, LENGTH>},
    {},
};

template <class Joint>
const luaL_Reg max_torque_methods[] = {
    {"getMaxTorque", bound<&Joint::GetMaxTorque, AREA>},
    {"setMaxTorque", set_limit<Joint, &Joint::SetMaxTorque, AREA>},
    {},
};

const luaL_Reg joint_methods[] = {
    {"getAnchors", get_anchors},
    {"getCollideConnected", bound<&b2Joint::GetCollideConnected>},
    {"getReactionForce", bound<&b2Joint::GetReactionForce, LENGTH>},
    {"getReactionTorque", bound<&b2Joint::GetReactionTorque, AREA>},
    {},
};

const luaL_Reg distance_methods[] = {
    {"getLength", bound<&b2DistanceJoint::GetLength, LENGTH>}, {"setLength", set_distance}, {}};

const luaL_Reg rope_methods[] = {
    {"getMaxLength", bound<&b2DistanceJoint::GetMaxLength, LENGTH>}, {"setMaxLength", set_max_length}, {}};

const luaL_Reg revolute_methods[] = {
    {"getJointAngle", bound<&b2RevoluteJoint::GetJointAngle>},
    {"getJointSpeed", bound<&b2RevoluteJoint::GetJointSpeed>},
    {},
};

const luaL_Reg prismatic_methods[] = {
    {"getAxis", get_axis<b2PrismaticJoint>},
    {"getJointTranslation", bound<&b2PrismaticJoint::GetJointTranslation, LENGTH>},
    {"getJointSpeed", bound<&b2PrismaticJoint::GetJointSpeed, LENGTH>},
    {"getMotorForce", bound<&b2PrismaticJoint::GetMotorForce, LENGTH>},
    {"getMaxMotorForce", bound<&b2PrismaticJoint::GetMaxMotorForce, LENGTH>},
    {"setMaxMotorForce", set_limit<b2PrismaticJoint, &b2PrismaticJoint::SetMaxMotorForce, LENGTH>},
    {},
};

// LÖVE 11 gives the wheel's turning speed, times the metre.
const luaL_Reg wheel_methods[] = {
    {"getAxis", get_axis<b2WheelJoint>},
    {"getJointTranslation", bound<&b2WheelJoint::GetJointTranslation, LENGTH>},
    {"getJointSpeed", bound<&b2WheelJoint::GetJointAngularSpeed, LENGTH>},
    {},
};

const luaL_Reg pulley_methods[] = {
    {"getGroundAnchors", get_ground_anchors},
    {"getLengthA", bound<&b2PulleyJoint::GetLengthA, LENGTH>},
    {"getLengthB", bound<&b2PulleyJoint::GetLengthB, LENGTH>},
    {"getRatio", bound<&b2PulleyJoint::GetRatio>},
    {},
};

const luaL_Reg gear_methods[] = {
    {"getRatio", bound<&b2GearJoint::GetRatio>}, {"setRatio", bound<&b2GearJoint::SetRatio>}, {}};

const luaL_Reg offset_methods[] = {
    {"getLinearOffset", bound<&b2MotorJoint::GetLinearOffset, LENGTH>},
    {"setLinearOffset", bound<&b2MotorJoint::SetLinearOffset, LENGTH>},
    {"getAngularOffset", bound<&b2MotorJoint::GetAngularOffset>},
    {"setAngularOffset", bound<&b2MotorJoint::SetAngularOffset>},
    {"getCorrectionFactor", bound<&b2MotorJoint::GetCorrectionFactor>},
    {"setCorrectionFactor", set_correction_factor},
    {},
};

const luaL_Reg mouse_methods[] = {
    {"getTarget", bound<&b2MouseJoint::GetTarget, LENGTH>},
    {"setTarget", bound<&b2MouseJoint::SetTarget, LENGTH>},
    {},
};

const luaL_Reg weld_methods[] = {{"getReferenceAngle", bound<&b2WeldJoint::GetReferenceAngle>}, {}};

} // namespace

const Methods physics_joint_methods[] = {
    {"Joint", joint_methods},
    {"DistanceJoint", distance_methods},
    {"FrictionJoint", max_force_methods<b2FrictionJoint>},
    {"FrictionJoint", max_torque_methods<b2FrictionJoint>},
    {"GearJoint", gear_methods},
    {"MotorJoint", offset_methods},
    {"MotorJoint", max_force_methods<b2MotorJoint>},
    {"MotorJoint", max_torque_methods<b2MotorJoint>},
    {"MouseJoint", mouse_methods},
    {"MouseJoint", max_force_methods<b2MouseJoint>},
    {"PrismaticJoint", prismatic_methods},
    {"PrismaticJoint", limit_methods<b2PrismaticJoint, LENGTH>},
    {"PrismaticJoint", motor_methods<b2PrismaticJoint, LENGTH>},
    {"PulleyJoint", pulley_methods},
    {"RevoluteJoint", revolute_methods},
    {"RevoluteJoint", limit_methods<b2RevoluteJoint, PLAIN>},
    {"RevoluteJoint", motor_methods<b2RevoluteJoint, PLAIN>},
    {"RevoluteJoint", motor_torque_methods<b2RevoluteJoint>},
    {"RopeJoint", rope_methods},
    {"WeldJoint", weld_methods},
    {"WheelJoint", wheel_methods},
    {"WheelJoint", motor_methods<b2WheelJoint, PLAIN>},
    {"WheelJoint", motor_torque_methods<b2WheelJoint>},
    {},
};

const luaL_Reg physics_joint_functions[] = {
    {"newDistanceJoint", new_distance},
    {"newFrictionJoint", [](lua_State *L) { return create(L, anchored<b2FrictionJointDef>(L)); }},
    {"newGearJoint", new_gear},
    {"newMotorJoint", new_motor},
    {"newMouseJoint", new_mouse},
    {"newPrismaticJoint", new_prismatic},
    {"newPulleyJoint", new_pulley},
    {"newRevoluteJoint", new_pinned<b2RevoluteJointDef>},
    {"newRopeJoint", new_rope},
    {"newWeldJoint", new_pinned<b2WeldJointDef>},
    {"newWheelJoint", new_wheel},
    {"destroyJoint", destroy_joint},
    {"tuneSpring", tune_spring},
    {},
};
